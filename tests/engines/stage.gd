# Saves a picture of each value in job.json, as the recipe draws it.
extends SceneTree

func _initialize():
    var file = File.new()
    file.open("res://job.json", File.READ)
    var job = parse_json(file.get_as_text())
    var view = Viewport.new()
    view.size = Vector2(job.width, job.height)
    view.usage = Viewport.USAGE_2D
    view.render_target_v_flip = true
    view.render_target_update_mode = Viewport.UPDATE_ALWAYS
    VisualServer.set_default_clear_color(Color8(job.backdrop[0], job.backdrop[1], job.backdrop[2]))
    var bar = load(job.home + "/recipe.gd").new()
    # Centred, so that a wrong size of the whole frame would show.
    bar.position = Vector2(job.size[0], job.size[1]) / 2
    view.add_child(bar)
    root.add_child(view)
    yield(self, "idle_frame")
    if not bar.frames:
        quit(1)
        return
    bar.animation = job.scene
    for i in job.values.size():
        bar.show_value(job.values[i])
        yield(self, "idle_frame")
        yield(VisualServer, "frame_post_draw")
        view.get_texture().get_data().save_png("%s/shot-%d.png" % [job.home, i])
    quit()

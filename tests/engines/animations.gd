# Prints each animation of hp.tres: its speed, whether it loops, and the x of each frame.
extends SceneTree

func _initialize():
    var frames = load("res://hp.tres")
    var animations = {}
    for name in frames.get_animation_names():
        var xs = []
        for i in frames.get_frame_count(name):
            xs.append(frames.get_frame(name, i).region.position.x)
        animations[name] = [frames.get_animation_speed(name), frames.get_animation_loop(name), xs]
    print(to_json(animations))
    quit()

function love.conf(settings)
  settings.modules.audio = false
  settings.modules.joystick = false
  settings.window.width, settings.window.height = 64, 64
end

-- LÖVE's own handler shows the message in a window, and waits.
function love.errorhandler(message)
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end

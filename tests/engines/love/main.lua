-- Saves a picture of each value in job.lua, as the recipe there draws it.
function love.load()
  local job = love.filesystem.load("job.lua")()
  local canvas = love.graphics.newCanvas(job.width, job.height)
  local red, green, blue = unpack(job.backdrop)
  for i, value in ipairs(job.values) do
    canvas:renderTo(function()
      love.graphics.clear(red / 255, green / 255, blue / 255)
      love.graphics.origin()
      love.graphics.translate(job.x, job.y)
      love.graphics.scale(job.scale)
      job.draw_bar(value, 0, 0)
    end)
    local file = assert(io.open(("shot-%d.png"):format(i - 1), "wb"))
    assert(file:write(canvas:newImageData():encode("png"):getString()))
    assert(file:close())
  end
  love.event.quit()
end

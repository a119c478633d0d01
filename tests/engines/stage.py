"""Saves a picture of each value in the job, as its recipe draws it."""
import json
import sys

import pygame

job = json.loads(sys.argv[1])
screen = pygame.display.set_mode((job["width"], job["height"]))
recipe = {"pygame": pygame}
exec(job["recipe"], recipe)
for index, value in enumerate(job["values"]):
    screen.fill(job["backdrop"])
    recipe["draw_bar"](screen, value, (0, 0))
    pygame.image.save(screen, f"shot-{index}.png")

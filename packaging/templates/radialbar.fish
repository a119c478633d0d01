# Completion of radialbar for fish.

@fish-rules@

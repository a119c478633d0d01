/** Follows the pointer that has just gone down, until it comes up. */
export function drag(
  down: PointerEvent,
  onMove: (event: PointerEvent) => void,
  onUp?: (event: PointerEvent) => void,
): void {
  if (down.button === 2) return;
  down.stopPropagation();
  const ending = new AbortController();
  const { signal } = ending;
  document.body.classList.add("dragging");
  signal.onabort = () => document.body.classList.remove("dragging");
  addEventListener("pointermove", onMove, { signal });
  addEventListener("pointerup", (event) => (ending.abort(), onUp?.(event)), { signal });
  addEventListener("pointercancel", () => ending.abort(), { signal });
}

const ARROWS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Takes an arrow key as a drag of one step, or of ten with Shift. */
export function nudge(event: KeyboardEvent, onMove: (x: number, y: number) => void): void {
  const arrow = ARROWS[event.key];
  if (!arrow) return;
  event.preventDefault();
  event.stopPropagation();
  const steps = event.shiftKey ? 10 : 1;
  onMove(arrow[0] * steps, arrow[1] * steps);
}

/** Takes the Delete key, which would otherwise delete the layer. */
export function erase(event: KeyboardEvent, onDelete: () => void): void {
  if (event.key !== "Delete" && event.key !== "Backspace") return;
  event.preventDefault();
  onDelete();
}

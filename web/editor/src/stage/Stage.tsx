import { computed, signal } from "@preact/signals";
import { isAbout, remarkOf } from "../model/problem";
import { sentenceOf } from "../panels/Notices";
import { layerAt, select, takeBackCause } from "../state/editing";
import { isBehind, isSlow, problem, restartPreview, shown } from "../state/preview";
import { Button } from "../widgets/Button";
import { Segments } from "../widgets/Segments";
import { canDrawPath, isDrawingPath, takePen } from "./Path";
import * as view from "./view";
import { readout, Viewport } from "./Viewport";

function Toolbar() {
  const { backdrop, showsHandles, showsPivot } = view;
  return (
    <div class="toolbar">
      <Segments
        label="Backdrop"
        names={view.BACKDROPS}
        chosen={backdrop.value}
        onChoose={(name) => (backdrop.value = name)}
      />
      <Button
        icon="handles"
        label="Show the handles"
        isPressed={showsHandles.value}
        onClick={() => (showsHandles.value = !showsHandles.value)}
      />
      <Button
        icon="pivot"
        label="Move the pivot"
        isPressed={showsPivot.value}
        onClick={() => (showsPivot.value = !showsPivot.value)}
      />
      <Button
        icon="pen"
        label="Click out a path"
        hint={canDrawPath.value ? undefined : "Click out a path, on a layer of kind image"}
        isDisabled={!canDrawPath.value}
        isPressed={isDrawingPath.value}
        onClick={() => takePen(!isDrawingPath.value)}
      />
      <span class="spacer" />
      <Button icon="minus" label="Zoom out" onClick={() => view.stepZoom(-1)} />
      <button
        type="button"
        class="quiet percent"
        title="Actual size (1)"
        onClick={view.showActualSize}
      >
        {Math.round(100 * view.zoom.value)}%
      </button>
      <Button icon="plus" label="Zoom in" onClick={() => view.stepZoom(1)} />
      <Button label="Fit" hint="Fit (0)" isPressed={view.isFitted.value} onClick={view.fit} />
    </div>
  );
}

function Trouble() {
  if (!problem.value) return null;
  const { path, isFailure } = problem.value;
  return (
    <p class="clash" role="alert">
      <span>{sentenceOf(problem.value)}</span>
      {layerAt(path) && <Button label="Select" onClick={() => select(path)} />}
      {isFailure && <Button label="Try again" onClick={restartPreview} />}
      {!isFailure && shown.value && <Button label="Take it back" onClick={takeBackCause} />}
    </p>
  );
}

/** Each control has one at a time, or five new values would bury the picture. */
const notes = computed(() =>
  (shown.value?.notes ?? [])
    .map(remarkOf)
    .filter(
      (note, i, all) =>
        !note.name || all.findIndex((one) => isAbout(one, note.path, note.name)) === i,
    )
    .map(sentenceOf),
);
const showsNotes = signal(true);

/** Notes lie over the picture, and in a small window hide much of it. */
function NotesSwitch() {
  const count = notes.value.length;
  if (count === 0) return null;
  return (
    <span class="notes-switch">
      <Button
        label={`${showsNotes.value ? "Hide" : "Show"} ${count === 1 ? "the note" : `${count} notes`}`}
        onClick={() => (showsNotes.value = !showsNotes.value)}
      />
    </span>
  );
}

function Remarks() {
  return (
    <div class="remarks">
      <Trouble />
      <div role="status">
        {isSlow.value && <p class="note">Drawing…</p>}
        {isDrawingPath.value && (
          <p class="note">Click from start to end. Double-click a point to remove it. Esc ends.</p>
        )}
        {showsNotes.value &&
          notes.value.map((note) => (
            <p key={note} class="note">
              {note}
            </p>
          ))}
      </div>
    </div>
  );
}

export function Stage() {
  return (
    <section class="stage" aria-label="Stage">
      <Toolbar />
      <div class="canvas" data-behind={isBehind}>
        <Viewport />
        <Remarks />
        <NotesSwitch />
        <span class="readout">{readout}</span>
      </div>
    </section>
  );
}

// The work on the open bar, and its undo steps.
import { batch, computed, signal } from "@preact/signals";
import type { Files, Source } from "../engine/protocol";
import type { Change } from "../model/problem";
import { filesNamedIn, type Scene, type Values } from "../model/scene";

export interface Work {
  scene: Scene;
  files: Files;
  /** By the path of each hidden layer, the values that show it again. */
  unhiding: Partial<Record<string, Values>>;
  /** By a level's path, the values that had to make way there, as for another kind. */
  shelves?: Partial<Record<string, Change[]>>;
  /** The first point of a path, which a scene cannot hold until there is a second. */
  penStart?: { stroke: string; point: number[] };
  /** Text with a mistake, which stood in place of the JSON when the work moved on from this step. */
  draft?: Draft;
}

export interface History {
  steps: Work[];
  index: number;
}

const MAX_STEPS = 200;
export const OPENING: Work = {
  // It has one layer, so that every control acts on it at once.
  scene: {
    fill: 0.7,
    thickness: "22%",
    caps: "round",
    color: ["#7a3cff", "#22d3ff", "#4dffb0"],
    track: "#8080a030",
    halo: 16,
    edge: 24,
    label: "{percent}",
  },
  files: {},
  unhiding: {},
};

export const history = signal<History>({ steps: [OPENING], index: 0 });
export const work = computed(() => history.value.steps[history.value.index] ?? OPENING);
export const workFiles = computed(() => work.value.files);
export const canUndo = computed(() => history.value.index > 0);
export const canRedo = computed(() => history.value.index < history.value.steps.length - 1);

/** What has been typed as the scene's JSON. */
export interface Draft {
  text: string;
  /** Why it is no scene. */
  message?: string;
  /** The library has yet to judge it. */
  isUnread?: boolean;
}

export const draft = signal<Draft | undefined>(undefined);

export function filesUsedBy({ scene, files }: Work): Files {
  const named = filesNamedIn(scene);
  return Object.fromEntries(Object.entries(files).filter(([name]) => named.has(name)));
}

export function sourceOf(step: Work): Source {
  return { json: JSON.stringify(step.scene), files: filesUsedBy(step) };
}

/** The text follows the scene. Text that was no scene stays with the step that is left. */
function moveTo(steps: Work[], index: number): void {
  const [left, next] = [work.value, steps[index]!];
  const broken = draft.value?.message && !draft.value.isUnread ? draft.value : undefined;
  const isSameScene = left.scene === next.scene;
  const leave = (step: Work) =>
    step === left && step.draft !== broken && !isSameScene ? { ...step, draft: broken } : step;
  batch(() => {
    history.value = { steps: steps.map(leave), index };
    draft.value = isSameScene ? broken : next.draft;
  });
}

let openGesture: string | undefined;

/** Edits in a row that name the same gesture, such as the moves of one drag, undo as one. */
export function edit(changes: Partial<Work>, gesture?: string): void {
  const { steps, index } = history.value;
  const next = { ...work.value, ...changes };
  if (JSON.stringify(next) === JSON.stringify(work.value)) return;
  delete next.draft;
  const goesOn = gesture !== undefined && gesture === openGesture;
  const kept = steps.slice(0, goesOn ? index : index + 1).slice(1 - MAX_STEPS);
  openGesture = gesture;
  moveTo([...kept, next], kept.length);
}

/** Completes the latest step, and adds none. */
export function amend(changes: Partial<Work>): void {
  const { steps, index } = history.value;
  history.value = { steps: steps.with(index, { ...work.value, ...changes }), index };
}

export function endGesture(): void {
  openGesture = undefined;
}

function step(by: number): void {
  const { steps, index } = history.value;
  endGesture();
  if (steps[index + by]) moveTo(steps, index + by);
}

export const undo = () => step(-1);
export const redo = () => step(1);

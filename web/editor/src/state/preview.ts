// Keeps the picture up with the work. A scene that is refused is shown without the cause, so that
// other changes go on showing. If no cause is found, the last good picture stays.
import { batch, computed, effect, signal } from "@preact/signals";
import type { Frame } from "../../../package/src/types";
import { Engine, messageOf, Refusal, refusalOf, Stopped } from "../engine/engine";
import type { Drawing, Findings, Source, Take } from "../engine/protocol";
import { expandReport, type Report } from "../engine/table";
import { levelIn } from "../model/layers";
import { numbersIn } from "../model/options";
import { type Change, type Judge, type Remark, remarkOf, takeBackCauses } from "../model/problem";
import { type Path, type Scene, TOP } from "../model/scene";
import { oneAtATime } from "./latest";
import { history, sourceOf, type Work, work } from "./work";

const SLOW_MILLISECONDS = 1000;
const STEPS_TO_LOOK_BACK = 20;
const SLOT = "preview";

interface Shown extends Omit<Findings, "levels"> {
  report: Report;
  scene: Scene;
  source: Source;
  /** It has the layers of the work that was judged last, and is no older picture. */
  isOfWork: boolean;
}

interface Problem extends Remark {
  /** What the picture is shown without. */
  causes: Change[];
  /** The renderer failed, through no fault of the scene. */
  isFailure?: boolean;
}

/** The last scene that could be drawn. */
export const shown = signal<Shown | undefined>(undefined);
export const levelAt = (path: Path) => levelIn(shown.value?.report, path);
export const frame = signal<Frame | undefined>(undefined);
export const frameWidth = computed(() => frame.value?.width ?? 0);
export const frameHeight = computed(() => frame.value?.height ?? 0);
/** Before --scale. */
export const sceneSize = computed(() => numbersIn(levelAt(TOP)?.readings.size?.value) ?? []);
export const pictureSide = computed(() => Math.max(...sceneSize.value, 1));
const judged = signal<Work | undefined>(undefined);
export const problem = signal<Problem | undefined>(undefined);
export const isSlow = signal(false);
/** The picture or the controls have yet to catch up with the work. */
export const isBehind = computed(() => judged.value !== work.value);

/** Overrides the scene's own values while one is held or moving. */
export const moment = signal<Take | undefined>(undefined);

export const engine = new Engine();
let underWay: Work | undefined;

/** After a reload, the last good scene is among the undo steps. */
async function lastGoodScene(judge: Judge): Promise<Scene | undefined> {
  if (shown.value) return shown.value.scene;
  const { steps, index } = history.value;
  for (const { scene } of steps.slice(0, index).slice(-STEPS_TO_LOOK_BACK).reverse())
    if (!(await judge(scene))) return scene;
}

async function findingsOn(source: Source) {
  const { levels, ...rest } = await engine.call("findings", { ...source, slot: SLOT });
  return { report: expandReport(levels), ...rest };
}

/** The picture comes first, since the report on it and the controls take as long again. */
async function open(step: Work, take: Take | undefined): Promise<void> {
  let accepted: Pick<Shown, "scene" | "source"> | undefined;
  const draw = async (scene: Scene) => {
    const source = sourceOf({ ...step, scene });
    frame.value = await engine.call("draw", { ...source, slot: SLOT, take });
    accepted = { scene, source };
  };
  const judge: Judge = (scene) => refusalOf(draw(scene));
  const refusal = await judge(step.scene);
  const causes = refusal
    ? await takeBackCauses(step.scene, refusal, await lastGoodScene(judge), judge)
    : [];
  const latest = accepted ? { ...accepted, ...(await findingsOn(accepted.source)) } : shown.value;
  batch(() => {
    problem.value = refusal ? { ...remarkOf(refusal), causes } : undefined;
    shown.value = latest && { ...latest, isOfWork: !refusal || causes.length > 0 };
  });
}

async function catchUp(step: Work): Promise<void> {
  const take = moment.value;
  if (step !== judged.value || !shown.value) await open(step, take);
  else frame.value = await engine.call("draw", { ...shown.value.source, slot: SLOT, take });
  if (problem.value?.isFailure) problem.value = undefined;
  judged.value = step;
}

async function drawLatest(): Promise<void> {
  const step = (underWay = work.value);
  const timer = setTimeout(() => (isSlow.value = true), SLOW_MILLISECONDS);
  try {
    await catchUp(step);
  } catch (error) {
    if (error instanceof Stopped) return;
    const isFailure = !(error instanceof Refusal);
    judged.value = isFailure ? undefined : step;
    problem.value = { ...remarkOf(messageOf(error)), causes: [], isFailure };
  } finally {
    clearTimeout(timer);
    underWay = undefined;
    isSlow.value = false;
  }
}

let drawing = Promise.resolve();
const refresh = oneAtATime(() => (drawing = drawLatest()));

/** Waits while a change is on its way to the picture. */
export async function changesShown(): Promise<void> {
  // A change that has just been made begins its drawing in a later microtask.
  const settle = () => new Promise((resolve) => setTimeout(resolve));
  for (let awaited; isBehind.value; await (awaited = drawing)) {
    await settle();
    if (awaited === drawing) return;
  }
}

/** For `engine`, whose worker has this scene ready. */
export function shownAt(take: Take): Drawing | undefined {
  return shown.value && { ...shown.value.source, slot: SLOT, take };
}

/** Another bar's picture must not stand in for one that is refused. */
export function forgetPicture(): void {
  shown.value = frame.value = problem.value = undefined;
  if (underWay) engine.stop();
  refresh();
}

export function restartPreview(): void {
  engine.stop();
  refresh();
}

export function startPreview(): void {
  work.subscribe(refresh);
  moment.subscribe(refresh);
  // A slow picture that has been overtaken is not worth waiting for.
  effect(() => {
    if (isSlow.value && work.value !== underWay) restartPreview();
  });
}

// The values of the open bar. Wherever one is named, null is the picture's own fill.
import { computed } from "@preact/signals";
import { assistant, refusalOf } from "../engine/engine";
import type { Amount, ValueName } from "../engine/protocol";
import { remarkOf } from "../model/problem";
import { changed, isObject, isSame, TOP } from "../model/scene";
import { amountOf, namesIn, valuesIn, withValue, withValueRenamed } from "../model/values";
import { level, revise } from "./editing";
import { complain } from "./notices";
import { levelAt, shown } from "./preview";
import { amend, canRedo, draft, history, work } from "./work";

const USUAL_NAMES = ["health", "mana", "stamina"];
const USUAL_VALUE = "70/100";

export const written = computed(() => valuesIn(work.value.scene));

const namesAsText = computed(() => JSON.stringify([...written.value.keys()]));
/** It stays the same list while only amounts change. */
export const valueNames = computed(() => JSON.parse(namesAsText.value) as string[]);

/** Where the scene has a value. What is written may be newer than the library's report. */
export function restingAmount(name: ValueName): Amount {
  const { fill, values } = levelAt(TOP)?.readings ?? {};
  const [own, read] =
    name === null
      ? [work.value.scene.fill, fill?.value]
      : [written.value.get(name), isObject(values?.value) ? values.value[name] : undefined];
  return amountOf(own) ?? amountOf(read) ?? { amount: 1, max: 0 };
}

/** It stands in for the picture's own fill, where every layer shows a named value. */
export const leadingValue = computed((): ValueName =>
  shown.value?.showsOwnFill === false ? (valueNames.value[0] ?? null) : null,
);

/** What the timeline moves: the value that the selection shows. */
export const currentValue = computed((): ValueName => {
  const [bound = ""] = namesIn(level.value?.readings.bind?.value);
  return valueNames.value.includes(bound) ? bound : leadingValue.value;
});

export function addValue(): void {
  revise(({ scene }) => {
    const taken = valuesIn(scene);
    let name = USUAL_NAMES.find((one) => !taken.has(one));
    for (let number = taken.size + 1; !name || taken.has(name); number++) name = `value${number}`;
    return Promise.resolve({ scene: withValue(scene, name, USUAL_VALUE) });
  });
}

export function renameValue(old: string, typed: string): void {
  const name = typed.trim();
  revise(async ({ scene }) => {
    if (name === old) return undefined;
    const trial = { json: JSON.stringify({ values: { [name]: 1 } }), files: {} };
    const refusal = valuesIn(scene).has(name)
      ? `there is a value called ${name} already`
      : await refusalOf(assistant.call("measure", trial));
    if (!refusal) return { scene: withValueRenamed(scene, old, name) };
    complain(`Cannot rename ${old}: ${remarkOf(refusal).reason}.`);
    return undefined;
  });
}

export function removeValue(name: string): void {
  revise(({ scene: before }) => {
    const scene = withValueRenamed(before, name);
    const wasBound = !isSame({ ...scene, values: 0 }, { ...before, values: 0 });
    const notice = wasBound ? `Removed ${name}, and unbound what showed it.` : undefined;
    return Promise.resolve({ scene, notice });
  });
}

/**
 * A bar begins with a fill, which nothing shows once its last layer is bound. The step that leaves
 * it idle takes it away. One that has just been given, typed as JSON or opened stays, with its note.
 */
function dropIdleFill(): void {
  const [{ scene }, { steps, index }] = [work.value, history.value];
  const isIdle = shown.value?.scene === scene && leadingValue.value !== null;
  const isLeftOver = scene.fill !== undefined && scene.fill === steps[index - 1]?.scene.fill;
  if (isIdle && isLeftOver && !draft.value && !canRedo.value)
    amend({ scene: changed(scene, TOP, { fill: undefined }) });
}

export const startValues = () => shown.subscribe(dropIdleFill);

// The options of the selection.
import { computed, signal, useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { HelpBox, OptionRow } from "../controls/OptionRow";
import type { Option } from "../engine/table";
import { titleOfLayer } from "../model/layers";
import { inWordsOfControls, searchOptions, table, titleOf } from "../model/options";
import { isAbout, optionsIn } from "../model/problem";
import { isSamePath } from "../model/scene";
import {
  fits,
  insistOn,
  isOneLayer,
  layerAt,
  level,
  ownValues,
  setOption,
  type Setting,
  settingOf,
  setValues,
  target,
  touched,
} from "../state/editing";
import { problem } from "../state/preview";
import { valueNames } from "../state/values";
import { Button } from "../widgets/Button";
import { sentenceOf } from "./Notices";

export const SEARCH_ID = "search";

const query = signal("");

/** The options that a refusal of the selection asks for, as a text does for its label. */
const wanted = computed(() => {
  const { path, reason = "" } = problem.value ?? {};
  const names = path && isSamePath(path, target.value) ? optionsIn(reason) : [];
  return names.filter((name) => level.value?.readings[name] && !(name in ownValues.value));
});

function goTo(name: string): void {
  query.value = "";
  requestAnimationFrame(() =>
    document.querySelector<HTMLElement>(`[data-option="${name}"] :is(input, select)`)?.focus(),
  );
}

/** The library's word on this option, or on the clash that changing it has caused. */
function Clash({ name }: { name: string }) {
  const now = problem.value;
  if (!now || now.isFailure) return null;
  if (isAbout(now, target.value, name))
    return (
      <p class="clash">
        {inWordsOfControls(now.reason)}{" "}
        {wanted.value.map((other) => (
          <Button key={other} label={`Go to ${titleOf(other)}`} onClick={() => goTo(other)} />
        ))}
      </p>
    );
  if (!now.causes.slice(0, 1).some((cause) => isAbout(cause, target.value, name))) return null;
  const resetOther = () => setValues({ [now.name!]: undefined }, { at: now.path });
  return (
    <p class="clash">
      {sentenceOf(now)} {now.name && <Button label={`Reset ${now.name}`} onClick={resetOther} />}
    </p>
  );
}

function OtherKinds({ option: { name, kinds } }: { option: Option }) {
  if (wanted.value.includes(name)) return null;
  if (!isOneLayer.value) return <p class="muted">No layer here is of a kind that takes it.</p>;
  return (
    <p class="kinds muted">
      It is for another kind:
      {kinds.map((kind) => (
        <Button key={kind} label={`Change to ${kind}`} onClick={() => insistOn({ kind })} />
      ))}
    </p>
  );
}

function Row({ option, showsHelp }: { option: Option; showsHelp?: boolean }) {
  // As text, a setting that has not changed is equal, and its row is left alone.
  const setting = useComputed(() => JSON.stringify(settingOf(option.name)));
  const { own, value, applies, fits } = JSON.parse(setting.value) as Setting;
  return (
    <OptionRow
      option={option}
      own={own}
      value={value}
      isIdle={!applies}
      showsHelp={showsHelp}
      set={(next, isGesture) => setOption(option, next, isGesture)}
    >
      <Clash name={option.name} />
      {!fits && <OtherKinds option={option} />}
    </OptionRow>
  );
}

/** A row that is in use, or has just been reset, is not folded away. */
function isInSight({ name, isCommon }: Option): boolean {
  if (name === "bind" && valueNames.value.length > 0) return true;
  return (
    isCommon || name in ownValues.value || name === touched.value || wanted.value.includes(name)
  );
}

function Group({ title, options }: { title: string; options: Option[] }) {
  const [isOpen, setOpen] = useState(false);
  const sorted = options.toSorted((a, b) => Number(b.isCommon) - Number(a.isCommon));
  const folded = options.filter((option) => !isInSight(option)).length;
  return (
    <section aria-label={title}>
      <h3>
        <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {title}
          {folded > 0 && <span class="muted">{isOpen ? "fewer" : `${folded} more`}</span>}
        </button>
      </h3>
      {(isOpen ? sorted : sorted.filter(isInSight)).map((option) => (
        <Row key={option.name} option={option} />
      ))}
    </section>
  );
}

function Groups({ options }: { options: Option[] }) {
  const titles = [...new Set(options.map(({ group }) => group))];
  return titles.map((title) => (
    <Group key={title} title={title} options={options.filter(({ group }) => group === title)} />
  ));
}

/** It finds the options of other kinds too, and offers to change the kind. */
function Found({ options }: { options: Option[] }) {
  const found = searchOptions(options, query.value);
  return (
    <section aria-label="Found options">
      <h3>
        <span role="status">{found.length} found</span>
      </h3>
      {found.map((option) => (
        <Row key={option.name} option={option} showsHelp />
      ))}
    </section>
  );
}

/** The library says which options a level can have. Until it has, they are those of a layer. */
function canBeGiven({ name, scope, type }: Option): boolean {
  if (level.value) return level.value.readings[name] !== undefined;
  return scope === "layer" || (scope === "picture" && type !== "preset" && !target.value.length);
}

const isOfPanel = ({ type }: Option) => type === "values" || type === "setting";

function headingOfSelection(): string {
  const layer = layerAt(target.value);
  if (layer) return `${layer.number} ${titleOfLayer(layer.values, level.value)}`;
  return isOneLayer.value ? "Options" : "Whole picture";
}

export function Inspector() {
  const options = table.options.filter(canBeGiven);
  // The named values have a panel of their own.
  const applying = options.filter((option) =>
    option.name in ownValues.value
      ? option.type !== "values"
      : (fits(option) || wanted.value.includes(option.name)) && !isOfPanel(option),
  );
  return (
    <aside class="inspector" aria-label="Options">
      <header>
        <h2>{headingOfSelection()}</h2>
        <input
          id={SEARCH_ID}
          type="search"
          aria-label="Search the options"
          placeholder="Search"
          value={query.value}
          onInput={(event) => (query.value = event.currentTarget.value)}
        />
      </header>
      <div class="scrolling">
        {!isOneLayer.value && (
          <p class="note">
            {ownValues.value.preset
              ? "Each of these goes to the layer where you would look for it."
              : "These reach only the layers that have no value of their own."}{" "}
            Select a layer to change just that one.
          </p>
        )}
        {query.value.trim() ? <Found options={options} /> : <Groups options={applying} />}
      </div>
      <HelpBox />
    </aside>
  );
}

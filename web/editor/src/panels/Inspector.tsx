// The options of the selection.
import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { HelpBox, OptionRow } from "../controls/OptionRow";
import type { Option } from "../engine/table";
import { table } from "../model/options";
import {
  fits,
  isOneLayer,
  ownValues,
  type Setting,
  setValues,
  settingOf,
  target,
  touched,
} from "../state/editing";
import { problem } from "../state/preview";
import { Button } from "../widgets/Button";

export const SEARCH_ID = "search";

/** The library's word on this option, or on the clash that changing it has caused. */
function Clash({ name }: { name: string }) {
  if (!problem.value || problem.value.isFailure) return null;
  const { message, about } = problem.value;
  if (about?.name === name && about.target === target.value)
    return <p class="clash">{about.reason}</p>;
  if (touched.value !== name) return null;
  const resetOther = () => about && setValues({ [about.name]: undefined }, { at: about.target });
  return (
    <p class="clash">
      {message} {about && <Button label={`Reset ${about.name}`} onClick={resetOther} />}
    </p>
  );
}

function Row({ option, showsHelp }: { option: Option; showsHelp?: boolean }) {
  // As text, a setting that has not changed is equal, and its row is left alone.
  const setting = useComputed(() => JSON.stringify(settingOf(option.name)));
  const { own, value, applies } = JSON.parse(setting.value) as Setting;
  return (
    <OptionRow
      option={option}
      own={own}
      value={value}
      isIdle={!applies}
      showsHelp={showsHelp}
      set={(next, isGesture) => setValues({ [option.name]: next }, { isGesture })}
    >
      <Clash name={option.name} />
    </OptionRow>
  );
}

/** A row that is in use, or has just been reset, is not folded away. */
function isInSight({ name, isCommon }: Option): boolean {
  return isCommon || name in ownValues.value || name === touched.value;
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

/** The options' names are American, and their help is British. */
function plain(text: string): string {
  return text.toLowerCase().replaceAll("colour", "color").replaceAll("centre", "center");
}

/** It finds the options of other kinds too, since giving one changes the kind. */
function Found({ options, query }: { options: Option[]; query: string }) {
  const words = plain(query).split(/[\s-]+/);
  const hasAll = (text: string) => words.every((word) => plain(text).includes(word));
  const found = options
    .filter(({ name, help, choices }) => hasAll(`${name} ${help} ${choices.join()}`))
    .sort((a, b) => Number(hasAll(b.name)) - Number(hasAll(a.name)));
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

export function Inspector() {
  const [query, setQuery] = useState("");
  const at = target.value;
  const options = table.options.filter(
    ({ scope, type }) => type !== "preset" && (at === "top" ? scope !== "run" : scope === "layer"),
  );
  const applying = options.filter((option) => fits(option) || option.name in ownValues.value);
  const whole = isOneLayer.value ? "Options" : "Whole picture";
  return (
    <aside class="inspector" aria-label="Options">
      <header>
        <h2>{at === "top" ? whole : `Layer ${at + 1}`}</h2>
        <input
          id={SEARCH_ID}
          type="search"
          aria-label="Search the options"
          placeholder="Search"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
      </header>
      <div class="scrolling">
        {!isOneLayer.value && (
          <p class="note">
            These reach only the layers that have no value of their own. Select a layer to change
            that.
          </p>
        )}
        {query.trim() ? <Found options={options} query={query} /> : <Groups options={applying} />}
      </div>
      <HelpBox />
    </aside>
  );
}

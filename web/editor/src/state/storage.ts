// The work survives a reload, with its undo steps and its files.
import { effect } from "@preact/signals";
import { createStore, get, getMany, promisifyRequest } from "idb-keyval";
import { contents } from "../engine/contents";
import { messageOf } from "../engine/engine";
import type { Bytes } from "../engine/protocol";
import { oneAtATime } from "./latest";
import { complain } from "./notices";
import { draft, type History, history } from "./work";

interface Saved {
  history: History;
  draft: typeof draft.value;
}

// Every other key is the id of a file's bytes.
const SAVED = "saved";
const store = createStore(`radialbar ${new URL(".", location.href).pathname}`, "work");

function idsIn({ steps }: History): string[] {
  return [...new Set(steps.flatMap((step) => Object.values(step.files)))];
}

/** In one transaction, so that the steps never lack their files, whatever another tab does. */
function write(saved: Saved): Promise<unknown> {
  return store("readwrite", async (records) => {
    const stored = (await promisifyRequest(records.getAllKeys())) as string[];
    const ids = idsIn(saved.history);
    for (const key of stored) if (!ids.includes(key)) records.delete(key);
    for (const id of ids) if (!stored.includes(id)) records.put(contents.get(id), id);
    records.put(saved, SAVED);
    return promisifyRequest(records.transaction);
  });
}

let hasFailed = false;

function reportFailure(error: unknown): void {
  if (!hasFailed)
    complain(`This browser cannot keep your work (${messageOf(error)}). Save it before you leave.`);
  hasFailed = true;
}

async function restore(): Promise<void> {
  const saved = await get<Saved>(SAVED, store);
  if (!saved) return;
  const ids = idsIn(saved.history);
  const files = await getMany<Bytes | undefined>(ids, store);
  ids.forEach((id, i) => files[i] && contents.set(id, files[i]));
  history.value = saved.history;
  draft.value = saved.draft;
}

export async function startStorage(): Promise<void> {
  await restore().catch(reportFailure);
  let unsaved: Saved | undefined;
  const save = oneAtATime(async () => {
    const saved = unsaved;
    try {
      if (saved) await write(saved);
      if (unsaved === saved) unsaved = undefined;
    } catch (error) {
      reportFailure(error);
    }
  });
  const restored = { history: history.value, draft: draft.value };
  effect(() => {
    if (history.value === restored.history && draft.value === restored.draft) return;
    unsaved = { history: history.value, draft: draft.value };
    save();
  });
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
}

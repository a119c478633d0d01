import { render } from "preact";
import { App } from "./App";
import { assistant, messageOf } from "./engine/engine";
import { listen } from "./events";
import { table } from "./model/options";
import { resumeBar, startBars } from "./state/bars";
import { startExporting } from "./state/exporting";
import { openLink, startReadingDrafts } from "./state/intake";
import { startPreview } from "./state/preview";
import { startValues } from "./state/values";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/panels.css";
import "./styles/stage.css";

const splash = document.querySelector(".splash")!;
try {
  Object.assign(table, await assistant.call("table", {}));
  await startBars();
  await openLink();
  await resumeBar();
  startReadingDrafts();
  startPreview();
  startValues();
  startExporting();
  listen();
  splash.remove();
  render(<App />, document.body);
} catch (error) {
  splash.textContent = `The editor cannot start. ${messageOf(error)}`;
}

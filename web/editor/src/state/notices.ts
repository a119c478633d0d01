import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  isError: boolean;
}

const SHOWN_MILLISECONDS = 5000;
const MOST_SHOWN = 4;

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

function show(notice: Notice): Notice {
  const others = notices.peek().filter(({ text }) => text !== notice.text);
  notices.value = [...others, notice].slice(-MOST_SHOWN);
  return notice;
}

export function tell(text: string): void {
  setTimeout(dismiss, SHOWN_MILLISECONDS, show({ text, isError: false }));
}

/** It stays until it is dismissed. */
export function complain(text: string): void {
  show({ text, isError: true });
}

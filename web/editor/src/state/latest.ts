/**
 * Wraps a task so that one run goes at a time. All the calls during a run make for one more after
 * it, which then reads the latest state.
 */
export function oneAtATime(task: () => Promise<void>): () => void {
  let isRunning = false;
  let isWanted = false;
  const run = async () => {
    isRunning = true;
    try {
      // Waiting first keeps the task's reads of signals out of the caller's effect.
      await Promise.resolve();
      while (isWanted) {
        isWanted = false;
        await task();
      }
    } finally {
      isRunning = false;
    }
  };
  return () => {
    isWanted = true;
    if (!isRunning) void run();
  };
}

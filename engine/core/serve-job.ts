/** The worker's side of jobs.ts. */
export function serveJob(job: (input: unknown) => unknown): void {
  self.onmessage = async ({ data: { id, input } }): Promise<void> => {
    try {
      const output = await job(input);
      self.postMessage({ id, output }, { transfer: [...buffersIn(output, new Set())] });
    } catch {
      self.postMessage({ id });
    }
  };
}

function buffersIn(value: unknown, found: Set<ArrayBuffer>): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (value && typeof value === 'object')
    for (const member of Object.values(value)) buffersIn(member, found);
  return found;
}

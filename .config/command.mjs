/**
 * Runs the body of a command, and reports a failure as its message instead of a stack trace.
 * @param {() => void | Promise<void>} body
 * @returns {Promise<void>}
 */
export async function runCommand(body) {
  try {
    await body();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
}

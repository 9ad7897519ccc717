import { EventEmitter } from 'eventemitter3';
import type { FrameInfo } from './frame-clock.js';

/**
 * The events of an {@link Engine}, with their listeners.
 * @category Engine
 */
export interface EngineEvents {
  /** A frame begins. */
  frame: (frame: FrameInfo) => void;
  /** The canvas has a new size, in device pixels. */
  resize: (size: { readonly width: number; readonly height: number }) => void;
  /** Drawing does nothing until the context is restored. */
  contextlost: () => void;
  /** Everything comes back by itself, except the contents of framebuffers. */
  contextrestored: () => void;
  /** A fault that no call could throw. With no listener it goes to the console. */
  error: (error: unknown) => void;
}

type Listener = (argument?: unknown) => void;

/**
 * The listener is passed as the emitter's `this` context, so that one that throws cannot make the emitter
 * skip the rest.
 */
function callGuarded(this: Listener, argument: unknown): void {
  try {
    this(argument);
  } catch (error) {
    reportError(error);
  }
}

export class Events {
  readonly #emitter = new EventEmitter<keyof EngineEvents>();

  add<Name extends keyof EngineEvents>(name: Name, listener: EngineEvents[Name], once: boolean): void {
    if (once) this.#emitter.once(name, callGuarded, listener);
    else this.#emitter.on(name, callGuarded, listener);
  }

  remove<Name extends keyof EngineEvents>(name: Name, listener: EngineEvents[Name]): void {
    this.#emitter.off(name, callGuarded, listener);
  }

  emit<Name extends keyof EngineEvents>(name: Name, argument?: Parameters<EngineEvents[Name]>[0]): void {
    const heard = this.#emitter.emit(name, argument);
    if (!heard && name === 'error') console.error(argument);
  }

  clear(): void {
    this.#emitter.removeAllListeners();
  }
}

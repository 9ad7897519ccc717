// Emscripten's bindings compile each call between JavaScript and C++ from text, which a content security policy forbids.
// These closures make the same calls. Their free names are the variables of the functions that they go into.

const REPLACEMENTS = {
  // From JavaScript into C++. `argTypes` are the result's, the receiver's and the arguments'.
  'newFunc(Function,args)(...closureArgs)': `function (...values) {
    const cleanUps = needsDestructorStack ? [] : null;
    const types = argTypes.slice(isClassMethodFunc ? 1 : 2);
    const wired = (isClassMethodFunc ? [this, ...values] : values).map((value, i) => types[i].toWireType(cleanUps, value));
    const result = cppInvokerFunc(cppTargetFunc, ...wired);
    if (cleanUps) runDestructors(cleanUps);
    else types.forEach(({ destructorFunction }, i) => destructorFunction?.(wired[i]));
    return returns ? argTypes[0].fromWireType(result) : undefined;
  }`,
  // From C++ into JavaScript. A `kind` of 1 is a constructor.
  'newFunc(Function,params)(...args)': `function (receiver, callee, cleanUps, address) {
    const values = types.map((type) => {
      address += type.argPackAdvance;
      return type.readValueFromPointer(address - type.argPackAdvance);
    });
    const result = kind === 1 ? new callee(...values) : callee.call(receiver, ...values);
    return retType.isVoid ? undefined : emval_returnValue(retType, cleanUps, result);
  }`,
};

/**
 * @param {string} script
 * @returns {string}
 */
export function withoutEval(script) {
  return Object.entries(REPLACEMENTS).reduce((edited, [call, closure]) => {
    if (!edited.includes(call)) throw new Error(`The transcoder's script no longer has ${call}.`);
    return edited.replace(call, closure);
  }, script);
}

/** Puts a switch over the picture. It starts on, and calls `set` whenever it is flipped. */
export function compare(name: string, set: (isOn: boolean) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'checkbox', checked: true });
  input.role = 'switch';
  input.addEventListener('change', () => set(input.checked));
  const label = Object.assign(document.createElement('label'), { className: 'caption compare' });
  label.append(input, name);
  document.querySelector('main')!.append(label);
}

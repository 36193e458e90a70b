// Keeps the last value made under each key, for as long as what it was made from stays the same.

export function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

export class Memo {
  private readonly last = new Map<string, { inputs: readonly unknown[]; value: unknown }>();

  get<T>(key: string, inputs: readonly unknown[], make: () => T): T {
    const last = this.last.get(key);
    if (last && sameItems(last.inputs, inputs)) return last.value as T;
    const value = make();
    this.last.set(key, { inputs, value });
    return value;
  }
}

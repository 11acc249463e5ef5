/** JSON values in the browser's storage, under one prefix. All writes go through here, as any may find it full. */
export class Shelf<T> {
  constructor(
    private readonly store: Storage,
    private readonly prefix: string,
  ) {}

  names(): string[] {
    const keys = Array.from({ length: this.store.length }, (_, i) => this.store.key(i) ?? "");
    return keys.filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
  }

  get(name: string): T | null {
    return JSON.parse(this.store.getItem(this.prefix + name) ?? "null");
  }

  /** Returns false if the storage is full. */
  put(name: string, value: T): boolean {
    try {
      this.store.setItem(this.prefix + name, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  remove(name: string): void {
    this.store.removeItem(this.prefix + name);
  }
}

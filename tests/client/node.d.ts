// For the type check of protocol/js: the little that it uses of Node.js.
declare module "node:net" {
  export function connect(
    options: { host: string; port: number; noDelay: boolean; autoSelectFamily: boolean },
    connected: () => void,
  ): {
    setEncoding(encoding: "utf8"): void;
    on(name: "data", listener: (text: string) => void): void;
    on(name: "error", listener: (error: Error) => void): void;
    on(name: "close", listener: () => void): void;
    write(text: string): void;
    destroy(): void;
  };
}

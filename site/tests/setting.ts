// What `./dev test` tells a check.

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`$${name} is not set: run \`./dev test book\`.`);
  return value;
}

export function addRender(): void {}

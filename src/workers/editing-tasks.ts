export const EDITING_TASKS = {};

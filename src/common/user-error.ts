/** An expected failure. Its message is shown to the user, and states the cause and any remedy. */
export class UserError extends Error {}

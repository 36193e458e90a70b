// Why a scan could not be done.

/** Its message is for the user. */
export class ScanFailure extends Error {}

export class ScannerHung extends ScanFailure {
  constructor(readonly seconds: number) {
    super(`skill-veil gave no answer, and was stopped after ${seconds} s.`);
  }
}

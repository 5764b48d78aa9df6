// The two ways in which a request ends without an answer.

/** The service's refusal, with a message that is fit to show. */
export class ApiError extends Error {
  constructor(message, status, code) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** The user has moved on, or the service has gone. Uncaught, this is passed over in silence. */
export class Dropped extends Error {}

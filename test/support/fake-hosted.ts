// What hosted APIs refuse, as the `answer` of a fake server.

export const failure = (status: number, message: string, more = {}) => ({
  status,
  json: {error: {message, code: status, ...more}}
});

const OPENAI_FIELDS = [
  ...["model", "messages", "n", "seed", "stop", "max_tokens", "max_completion_tokens", "response_format"],
  ...["temperature", "top_p", "presence_penalty", "frequency_penalty"]
];

export function openAi(body) {
  const strange = Object.keys(body).filter((field) => !OPENAI_FIELDS.includes(field));
  return strange.length > 0 && failure(400, `Unrecognized request arguments supplied: ${strange.join(", ")}`);
}

/** These models name one fault at a time. */
export function openAiReasoner(body) {
  const strange = Object.keys(body).find((field) => !OPENAI_FIELDS.includes(field));
  if (strange) return failure(400, `Unknown parameter: '${strange}'.`);
  if ((body.temperature ?? 1) !== 1) {
    const only = "Only the default (1) value is supported.";
    return failure(
      400,
      `Unsupported value: 'temperature' does not support ${body.temperature} with this model. ${only}`
    );
  }
  const field = ["max_tokens", "top_p", "presence_penalty", "stop"].find((name) => name in body);
  const instead = field === "max_tokens" ? " Use 'max_completion_tokens' instead." : "";
  return field && failure(400, `Unsupported parameter: '${field}' is not supported with this model.${instead}`);
}

export type Fields = Readonly<Record<string, unknown>>;

const signIn = (token: string) => ({ authorization: `Bearer ${token}` });

/** A client of the API. It knows nothing of Crossplane. */
export class Api {
  readonly #endpoint: string;
  readonly #token: string;
  readonly #signal: AbortSignal;

  constructor(credentials: string, signal: AbortSignal) {
    const { endpoint, token } = Object(JSON.parse(credentials)) as Fields;
    if (typeof endpoint !== 'string' || !URL.canParse(endpoint) || typeof token !== 'string') {
      throw new Error('the credentials must be JSON of the form {"endpoint": "https://…", "token": "…"}');
    }
    this.#endpoint = endpoint.replace(/\/$/, '');
    this.#token = token;
    this.#signal = signal;
  }

  /** Gives nothing only if the API says that the resource is absent. */
  async find<T>(path: string): Promise<(T & Fields) | undefined> {
    const { status, text } = await this.#request('GET', path, undefined, 404);
    return status === 404 ? undefined : parse(text);
  }

  async write<T = Fields>(method: string, path: string, body: Fields): Promise<T> {
    return parse((await this.#request(method, path, body)).text || '{}');
  }

  async remove(path: string): Promise<void> {
    await this.#request('DELETE', path, undefined, 404);
  }

  async #request(method: string, path: string, body?: Fields, tolerated?: number) {
    const response = await fetch(this.#endpoint + path, {
      method,
      headers: { ...signIn(this.#token), accept: 'application/json', 'content-type': 'application/json' },
      body: JSON.stringify(body),
      // A redirect could lead to another resource, or take the token to another host.
      redirect: 'manual',
      signal: this.#signal,
    }).catch((cause: unknown) => {
      throw new Error(`${method} ${path} got no answer; check the endpoint`, { cause });
    });
    const { ok, status } = response;
    const text = await response.text();
    if (ok || status === tolerated) return { status, text };
    throw new Error(`${method} ${path} was answered with ${status}: ${text.slice(0, 300)}`);
  }
}

/** Fills in `{name}`. Users choose these values, so each must stay one segment of the path. */
export function pathOf(template: string, values: Fields): string {
  return template.replace(/\{([^}]+)\}/g, (_placeholder, name: string) => {
    const value = String((values[name] as string | number | undefined) ?? '');
    if (/^\.*$/.test(value)) throw new Error(`${JSON.stringify(value)} cannot be the ${name} of a resource`);
    return encodeURIComponent(value);
  });
}

/** An ID that is too long for a number stays text, since a rounded one is another resource's. */
function parse<T>(text: string): T {
  return JSON.parse(text, (_key, value: unknown, context?: { source: string }) =>
    Number.isInteger(value) && !Number.isSafeInteger(value) ? context?.source : value,
  ) as T;
}

interface Settings {
  retentionDays: number;
  description?: string;
  password?: string;
  deadLetterQueueId?: string;
}

interface Queue extends Omit<Settings, 'password'> {
  id: string;
  url: string;
  region: string;
}

/** `null` clears a setting. */
type Changes = { [Name in keyof Settings]?: Settings[Name] | null };
type Options = { signal: AbortSignal };

/** A client of the queue service. It knows nothing of Crossplane. */
export class QueueApi {
  readonly #endpoint: string;
  readonly #token: string;

  constructor(credentials: string) {
    const { endpoint, token } = parse(credentials);
    // An error must not quote them, since it ends up in the object's status.
    if (
      typeof endpoint !== 'string' ||
      !URL.canParse(endpoint) ||
      typeof token !== 'string' ||
      !/^[!-~]+$/.test(token)
    ) {
      throw new Error('the credentials must be JSON of the form {"endpoint": "https://…", "token": "…"}');
    }
    this.#endpoint = endpoint.replace(/\/$/, '');
    this.#token = token;
  }

  async find(id: string, options: Options): Promise<Queue | undefined> {
    const { status, body } = await this.#send('GET', pathOf(id), options, undefined, 404);
    return status === 404 ? undefined : (JSON.parse(body) as Queue);
  }

  async create(settings: Settings & { region: string }, options: Options): Promise<Queue & { accessKey: string }> {
    const { body } = await this.#send('POST', '/queues', options, settings);
    return JSON.parse(body) as Queue & { accessKey: string };
  }

  async patch(id: string, changes: Changes, options: Options): Promise<void> {
    await this.#send('PATCH', pathOf(id), options, changes);
  }

  async remove(id: string, options: Options): Promise<void> {
    await this.#send('DELETE', pathOf(id), options, undefined, 404);
  }

  async #send(method: string, path: string, { signal }: Options, json?: object, tolerated?: number) {
    const headers = { authorization: `Bearer ${this.#token}`, 'content-type': 'application/json' };
    const response = await fetch(this.#endpoint + path, { method, headers, body: JSON.stringify(json), signal }).catch(
      ({ cause }: { cause?: { code?: string } }) => {
        throw new Error(`${method} ${path} got no answer (${cause?.code ?? 'no reason given'}); check the endpoint`, {
          cause,
        });
      },
    );
    const { ok, status } = response;
    const body = await response.text();
    if (ok || status === tolerated) return { status, body };
    throw new Error(`${method} ${path} was answered with ${status}: ${String(parse(body).error ?? 'no reason given')}`);
  }
}

/** Users can set an external name, so it must stay one segment of the path. */
function pathOf(id: string): string {
  if (/^\.*$/.test(id)) throw new Error(`${JSON.stringify(id)} is not the ID of a queue; correct the external name`);
  return `/queues/${encodeURIComponent(id)}`;
}

function parse(json: string): Record<string, string | undefined> {
  try {
    return { ...JSON.parse(json) };
  } catch {
    return {};
  }
}

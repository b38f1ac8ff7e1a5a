import type { Pin } from '../../../external/client.js';
import { sameJson } from '../../../json/value.js';
import type { Selections } from '../../references/shapes.js';
import { annotation, isDeleting, type ManagedResource, type ManagedStatus } from '../../resource.js';
import { CREATE_SUCCEEDED, EXTERNAL_NAME, RESOURCE_ID, STATE } from '../../wire.js';
import type { ObjectWriter } from './object-writer.js';
import type { OwnerIndex } from '../ownership/owners.js';
import { formatRecord, pinOf, readRecord, type DurableRecord } from '../record/record.js';
import { checkAnnotationSize } from './annotation-size.js';
import type { Seal } from '../record/seals.js';

/** What an object must never forget: its external name, its pin and its record. */
export class DurableState {
  readonly #writer: ObjectWriter;
  readonly #owners: OwnerIndex;
  readonly #resource: ManagedResource;
  #record: DurableRecord;
  #pin: Pin | undefined;
  #externalName: string | undefined;
  #seenToExist = false;

  constructor(writer: ObjectWriter, owners: OwnerIndex) {
    this.#writer = writer;
    this.#owners = owners;
    this.#resource = writer.stored;
    this.#record = readRecord(this.#resource);
    this.#pin = pinOf(this.#record, this.#resource);
    this.#externalName = annotation(this.#resource, EXTERNAL_NAME) ?? this.#resource.status?.record?.externalName;
  }

  get externalName(): string | undefined {
    return this.#externalName;
  }

  get pin(): Pin | undefined {
    return this.#pin;
  }

  get state(): unknown {
    return this.#record.client;
  }

  get selections(): Selections | undefined {
    return this.#record.selections;
  }

  /** Puts back whatever an edit has stripped from the object. Writes nothing in the usual case. */
  async restore(): Promise<void> {
    this.#stage();
    if (this.holdsResource() && !isDeleting(this.#resource)) this.#writer.setFinalizer(true);
    await this.#writer.flush();
  }

  setExternalName(name: string): void {
    this.#externalName = name;
    this.#stage();
  }

  /** A claim that came without a seal, as after a restore, gets one now: its object has been seen to reach the resource. */
  noteExistence(): void {
    this.#seenToExist = true;
    const { owns, seal } = this.#record;
    if (owns === undefined || this.#owners.isGenuine(this.#resource, owns, seal)) return;
    const isOurs = this.#owners.othersThan(this.#resource).of(owns) === undefined;
    const fresh = isOurs ? this.#owners.seal(this.#resource, owns, 0) : undefined;
    if (fresh) this.#revise({ seal: fresh });
  }

  setSelections(selections: Selections): void {
    if (!sameJson(selections, this.#record.selections ?? {})) this.#revise({ selections });
  }

  /** `beforeWrite`: a create or an update follows, whose outcome will have to be stored too. */
  async save(state: unknown, pin: Pin | undefined = this.#pin, beforeWrite = false): Promise<void> {
    const store = async (): Promise<void> => {
      const owns = pin?.owned ? pin.resourceId : undefined;
      this.#pin = pin;
      this.#revise({ client: state, owns, seal: this.#sealFor(owns) });
      checkAnnotationSize(this.#writer.annotations, beforeWrite);
      // Ownership without a finalizer would let the object vanish and leak what it owns.
      if (pin?.owned && !isDeleting(this.#resource)) this.#writer.setFinalizer(true);
      await this.#writer.commit();
    };
    const before = { pin: this.#pin, record: this.#record };
    try {
      if (!pin?.owned) return await store();
      await this.#owners.claim(this.#resource, pin.resourceId, store);
    } catch (error) {
      // The client has been told that this was not saved, so a later flush must not save it after all.
      this.#pin = before.pin;
      this.#record = before.record;
      this.#stage();
      throw error;
    }
  }

  /** For status, from what is really stored. Until there is a resource, a user is free to remove the external name. */
  mirror(): ManagedStatus['record'] {
    const { stored } = this.#writer;
    const last = stored.status?.record;
    const externalName = this.holdsResource() ? (annotation(stored, EXTERNAL_NAME) ?? last?.externalName) : undefined;
    const state = formatRecord(readRecord(stored), stored);
    return externalName === undefined && state === undefined ? undefined : { externalName, state };
  }

  /** A client that pins says so itself. For any other, a resource is the object's once it is created or found. */
  holdsResource(): boolean {
    if (this.#pin) return this.#pin.owned;
    const { stored } = this.#writer;
    return (
      this.#seenToExist || (annotation(stored, CREATE_SUCCEEDED) ?? stored.status?.record?.externalName) !== undefined
    );
  }

  /** Only a new claim is sealed here. One that was in the record already may have been put there by anyone. */
  #sealFor(owns: string | undefined): Seal | undefined {
    if (owns === undefined) return undefined;
    return owns === this.#record.owns ? this.#record.seal : this.#owners.seal(this.#resource, owns, Date.now());
  }

  #revise(change: Partial<DurableRecord>): void {
    this.#record = { ...this.#record, ...change, revision: this.#record.revision + 1 };
    this.#stage();
  }

  #stage(): void {
    this.#writer.annotate({
      [EXTERNAL_NAME]: this.#externalName,
      [RESOURCE_ID]: this.#pin?.resourceId,
      [STATE]: formatRecord(this.#record, this.#resource),
    });
  }
}

import { createProvider } from 'crossplane-armature';
import { Api } from './api.ts';
import * as Widget from './kinds/widget.ts';

export const provider = createProvider({
  name: 'provider-starter',
  group: 'starter.example.org',
  connect: ({ credentials, signal }) => new Api(credentials, signal),
});

provider.manage(Widget.kind, Widget.handlers);

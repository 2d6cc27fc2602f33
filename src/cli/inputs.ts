import { nodePaths } from '../host/node/treebank-files';
import type { Inputs } from '../service/inputs';
import { Service } from '../service/service';
import type { SettingValues } from '../service/state/settings';
import { host } from './host';

type Flags = Partial<SettingValues>;

/** Runs a command on a service of its own, and ends its threads afterwards. */
export async function withInputs<Result>(
  flags: Flags | Promise<Flags>,
  work: (inputs: Inputs, service: Service) => Promise<Result>,
): Promise<Result> {
  const service = new Service(host, await flags);
  return work(service.inputs(nodePaths), service).finally(() => service.close());
}

import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { networkInterfaces } from 'node:os';
import ipaddr from 'ipaddr.js';
import { getProxyForUrl } from 'proxy-from-env';
import { isProblem, refused } from '@/lib/core/problem';

export type AddressPolicy = (address: string) => boolean;

/** Cloud metadata services that sit in ranges otherwise allowed. */
const METADATA = ['168.63.129.16', '100.100.100.200', 'fd00:ec2::254', 'fd20:ce::254'];

/** Not routed on the internet, and so used by VPNs and package mirrors as private ranges are. */
const BORROWED = ['100.64.0.0/10', '198.18.0.0/15', '192.0.2.0/24', '198.51.100.0/24', '203.0.113.0/24'].map(
  (range) => ipaddr.parseCIDR(range),
);

const canonical = (address: string) => ipaddr.process(address).toString();

function rangeOf(address: string): string {
  if (!ipaddr.isValid(address)) return 'invalid';
  const own = Object.values(networkInterfaces()).flatMap((entries = []) => entries.map((e) => e.address));
  if ([...own, ...METADATA].map(canonical).includes(canonical(address))) return 'local';
  const parsed = ipaddr.process(address);
  if (parsed.kind() === 'ipv4' && BORROWED.some((range) => parsed.match(range))) return 'private';
  const isUnassigned = parsed.kind() === 'ipv6' && !parsed.match(ipaddr.parseCIDR('2000::/3'));
  return parsed.range() === 'unicast' && isUnassigned ? 'reserved' : parsed.range();
}

export const isPublicAddress: AddressPolicy = (address) => rangeOf(address) === 'unicast';

/** Set-up may also reach the local network, where a company keeps its package registry. */
export const isAnotherMachine: AddressPolicy = (address) =>
  ['unicast', 'private', 'uniqueLocal'].includes(rangeOf(address));

/** Connect to these and never to the name, which could resolve differently a second time. */
async function resolveAllowed(hostname: string, isReachable: AddressPolicy) {
  const addresses = await lookup(hostname.replace(/^\[|\]$/g, ''), { all: true });
  if (!addresses.every(({ address }) => isReachable(address))) {
    throw refused(`${hostname} is a local, private or reserved address. Use a public one.`);
  }
  return addresses;
}

/** How to reach a URL. Checks the destination even when the host's own proxy will make the connection. */
export async function routeTo(url: URL, isReachable: AddressPolicy) {
  const upstream = getProxyForUrl(url.href);
  if (!upstream) return { addresses: await resolveAllowed(url.hostname, isReachable) };
  await resolveAllowed(url.hostname, isReachable).catch((error) => {
    // Behind a proxy, outside names often resolve only there.
    if (isProblem(error) || /(^|\.)localhost\.?$/.test(url.hostname)) throw error;
  });
  return { upstream: new URL(upstream) };
}

/** Makes a socket use addresses that were already checked. */
export const pinnedTo = (addresses: LookupAddress[]) => ({
  autoSelectFamily: true,
  lookup: ((_hostname, _options, callback) => callback(null, addresses)) satisfies LookupFunction,
});

/** Where no schema says what is read-only, names have to do. */
const REPORTED = [
  /^(created|creation|changed|(last)?(modified|updated?))(At|On|By|Date|Time|Utc|$)/i,
  /^last[A-Z]\w*(At|On|Date|Time|Timestamp|Utc|UTC)$/,
  /^(time(Created|Modified)|systemData|resourceGuid|instanceView)$/i,
  /^(outbound|possibleOutbound)IpAddresses$/i,
];

/** Whether a field of this name is one that Azure reports, and nobody sets. */
export function isReportedName(key: string): boolean {
  return REPORTED.some((pattern) => pattern.test(key));
}

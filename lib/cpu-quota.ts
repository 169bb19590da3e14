/** The cores' worth of time that Linux allows this process, by the tightest of its control groups. */
export function quotaOfCores(read: (path: string) => string | undefined): number {
  // Each line is `id:controllers:path`, and version 2 names no controllers.
  const groups = [...(read('/proc/self/cgroup') ?? '').matchAll(/^\d+:(|.*\bcpu\b.*):(\/.*)$/gm)];
  const quotas = groups.flatMap(([, controllers, path]) =>
    path.split('/').map((_, depth, names) => {
      const folder = `/sys/fs/cgroup${controllers && '/cpu'}${names.slice(0, depth + 1).join('/')}`;
      const [quota, period] = controllers
        ? ['quota', 'period'].map((part) => read(`${folder}/cpu.cfs_${part}_us`))
        : (read(`${folder}/cpu.max`) ?? '').split(' ');
      return Math.ceil(Number(quota) / Number(period));
    }),
  );
  // No limit is written as `max`, or as -1.
  return Math.min(...quotas.filter((cores) => cores > 0));
}

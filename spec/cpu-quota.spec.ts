import { quotaOfCores } from '../lib/cpu-quota';

const quota = (files) => quotaOfCores((path) => files[path]);

it('reads the tightest quota of version 2, rounded up', () => {
  const files = {
    '/proc/self/cgroup': '0::/jobs/7\n',
    '/sys/fs/cgroup/jobs/7/cpu.max': 'max 100000\n',
  };
  expect(quota(files)).toBe(Infinity);
  expect(quota({ ...files, '/sys/fs/cgroup/jobs/cpu.max': '250000 100000\n' })).toBe(3);
  expect(quota({ '/proc/self/cgroup': '0::/\n', '/sys/fs/cgroup/cpu.max': '50000 100000\n' })).toBe(
    1,
  );
});

it('reads the quota of version 1', () => {
  const files = {
    '/proc/self/cgroup': '5:cpuset:/a\n4:cpu,cpuacct:/docker/abc\n',
    '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n',
  };
  expect(quota({ ...files, '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '200000\n' })).toBe(2);
  expect(quota({ ...files, '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '-1\n' })).toBe(Infinity);
});

it('finds none without control groups', () => expect(quota({})).toBe(Infinity));

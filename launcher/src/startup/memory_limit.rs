//! Whether this process shares a memory limit, within which a builder could get the application
//! killed.

use std::fs;
use std::path::Path;

/// Version 1 of control groups spells "no limit" as a number near 2^63.
const UNLIMITED: u64 = 1 << 60;

pub fn applies() -> bool {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    any_limit(&groups, Path::new("/sys/fs/cgroup"))
}

/// A limit on any ancestor counts. In a container the mount's root is often the group itself.
fn any_limit(groups: &str, mount: &Path) -> bool {
    groups.lines().any(|line| {
        let (mount, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => (mount.to_owned(), "memory.max", group),
            [_, names, group] if names.split(',').any(|name| name == "memory") => {
                (mount.join("memory"), "memory.limit_in_bytes", group)
            }
            _ => return false,
        };
        Path::new(group.trim_start_matches('/'))
            .ancestors()
            .any(|group| {
                let limit = fs::read_to_string(mount.join(group).join(file)).unwrap_or_default();
                limit
                    .trim()
                    .parse()
                    .is_ok_and(|bytes: u64| bytes < UNLIMITED)
            })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_limited(groups: &str, file: &str, content: &str) -> bool {
        let mount = tempfile::tempdir().unwrap();
        let file = mount.path().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, content).unwrap();
        any_limit(groups, mount.path())
    }

    #[test]
    fn reads_version_2() {
        assert!(is_limited("0::/", "memory.max", "536870912\n"));
        assert!(is_limited("0::/pod/app", "pod/memory.max", "536870912\n"));
        assert!(!is_limited("0::/pod/app", "pod/app/memory.max", "max\n"));
        assert!(!is_limited(
            "0::/pod/app",
            "other/memory.max",
            "536870912\n"
        ));
    }

    #[test]
    fn reads_version_1() {
        let (groups, file) = (
            "5:cpu:/\n4:memory:/docker/1f",
            "memory/memory.limit_in_bytes",
        );
        assert!(is_limited(groups, file, "536870912\n"));
        assert!(!is_limited(groups, file, "9223372036854771712\n"));
    }
}

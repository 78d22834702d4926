//! How the ods programs write files and messages.
//!
//! **This crate is internal, and has no stable API.** The driver of `ods-runtime` and `ods-gen` share it.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Linux takes a write that starts and ends at a multiple of this in half the time.
const BLOCK: usize = 128 << 10;
/// The size from which freeing a file takes longer than starting a thread.
const LARGE: u64 = 1 << 20;

/// Where a result goes. A file is replaced only by a complete result: dropping this leaves it as it was.
pub struct Output(Sink);

enum Sink {
    Stdout(io::StdoutLock<'static>),
    /// A device, a pipe, or a file that someone else holds open. What it has already stays.
    Stream(File),
    /// A new file beside the target, which is renamed over it.
    Beside {
        file: BufWriter<File>,
        draft: TempPath,
        target: PathBuf,
    },
    /// For a target that no new file can stand in for. The whole result is written over it.
    InPlace {
        text: Vec<u8>,
        target: PathBuf,
    },
}

impl Output {
    /// Opens `path`, or standard output for none and for `-`.
    ///
    /// # Errors
    /// If it cannot be written, or is one of the `sources` that the result is made from, by any name.
    pub fn open(path: Option<&Path>, sources: &[PathBuf]) -> io::Result<Self> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok(Self(Sink::Stdout(io::stdout().lock())));
        };
        let existing = fs::metadata(path).ok();
        let is_file = existing.as_ref().is_some_and(fs::Metadata::is_file);
        if is_file && sources.iter().any(|source| is_same_file(source, path)) {
            return Err(io::Error::other("it is an input; name another file with -o"));
        }
        let links: Vec<_> = links(path).collect();
        if (existing.is_some() && !is_file) || links.iter().any(|link| is_descriptor(link)) {
            return Ok(Self(Sink::Stream(OpenOptions::new().append(true).open(path)?)));
        }
        if is_file {
            // Renaming would replace even a file that is read-only.
            OpenOptions::new().write(true).open(path)?;
        }
        // A link is written through, not replaced.
        let target = links.last().map_or(path, PathBuf::as_path).to_owned();
        if target.is_symlink() {
            return Err(io::Error::other("it is a loop of symbolic links"));
        }
        // Unlike a plain temporary file, this one gets the permissions of any new file.
        let draft = tempfile::Builder::new()
            .prefix(".ods-")
            .make_in(target.with_file_name(""), |path| File::create_new(path));
        match (draft, existing) {
            (Ok(draft), old) if old.as_ref().is_none_or(|old| imitate(draft.as_file(), old)) => {
                let (file, draft) = draft.into_parts();
                let file = BufWriter::with_capacity(BLOCK, file);
                Ok(Self(Sink::Beside { file, draft, target }))
            }
            // The error would name the draft, which the user has never heard of.
            (Err(error), None) => Err(error.kind().into()),
            _ => Ok(Self(Sink::InPlace { text: Vec::new(), target })),
        }
    }

    /// Like [`Output::commit`], but leaves it to another thread to free a large file that is replaced. Freeing a file
    /// takes about as long as writing it.
    ///
    /// # Errors
    /// Those of [`Output::commit`].
    pub fn commit_without_waiting(self) -> io::Result<()> {
        // On Unix a file lives for as long as it is open.
        let old = match &self.0 {
            Sink::Beside { target, .. } if cfg!(unix) => File::open(target).ok(),
            _ => None,
        };
        self.commit()?;
        if let Some(old) = old.filter(|old| old.metadata().is_ok_and(|old| old.len() > LARGE)) {
            let _ = std::thread::Builder::new().spawn(move || drop(old));
        }
        Ok(())
    }

    /// Says that the result is complete.
    ///
    /// # Errors
    /// If the last of it cannot be written, or the file cannot be put in its place.
    pub fn commit(mut self) -> io::Result<()> {
        self.flush()?;
        match self.0 {
            Sink::Stdout(_) | Sink::Stream(_) => Ok(()),
            Sink::Beside { draft, target, .. } => Ok(draft.persist(target)?),
            Sink::InPlace { text, target } => overwrite(&target, &text),
        }
    }

    fn sink(&mut self) -> &mut dyn Write {
        match &mut self.0 {
            Sink::Stdout(stdout) => stdout,
            Sink::Stream(file) => file,
            Sink::Beside { file, .. } => file,
            Sink::InPlace { text, .. } => text,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = match &self.0 {
            // The buffer is then written out only when it is quite full.
            Sink::Beside { file, .. } => BLOCK - file.buffer().len() % BLOCK,
            _ => usize::MAX,
        };
        self.sink().write(&bytes[..bytes.len().min(room)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink().flush()
    }
}

/// Gives the `draft` the owner and permissions of the `old` file, and tells whether it can then take that one's place.
fn imitate(draft: &File, old: &fs::Metadata) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let owner = |file: &fs::Metadata| (file.uid(), file.gid());
        let has_owner = draft.metadata().is_ok_and(|new| owner(&new) == owner(old))
            || fchown(draft, Some(old.uid()), Some(old.gid())).is_ok();
        if !has_owner || old.nlink() > 1 {
            return false;
        }
    }
    // Some file systems have no permissions to copy.
    let _ = draft.set_permissions(old.permissions());
    true
}

/// Writes `text` over the file `target`. If that fails, it puts back what was there, which needs no new room on the disk.
fn overwrite(target: &Path, text: &[u8]) -> io::Result<()> {
    let write = |bytes: &[u8]| {
        let mut file = OpenOptions::new().write(true).open(target)?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)
    };
    let old = fs::read(target);
    write(text).inspect_err(|_| drop(old.and_then(|old| write(&old))))
}

/// `path`, and then what each symbolic link leads to, as far as Linux follows them.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.with_file_name("").join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(41)
}

/// Whether `path` names an open file by its number, as what `/dev/stdout` leads to does.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some_and(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
}

/// Whether two paths lead to one file.
#[cfg(unix)]
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let id = |path: &Path| path.metadata().ok().map(|file| (file.dev(), file.ino()));
    id(a).is_some_and(|a| Some(a) == id(b))
}

/// Whether two paths lead to one file.
#[cfg(not(unix))]
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Writes to standard error. If that fails there is nowhere left to say so, and the work goes on.
pub fn report(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};

    use super::*;

    fn write(path: &Path, sources: &[PathBuf]) -> io::Result<()> {
        let mut output = Output::open(Some(path), sources)?;
        output.write_all(b"new")?;
        output.commit()
    }

    fn folder_with_file() -> (tempfile::TempDir, PathBuf) {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        fs::write(&file, "old").unwrap();
        (folder, file)
    }

    #[test]
    fn an_unfinished_result_leaves_nothing_behind() {
        let (folder, file) = folder_with_file();
        Output::open(Some(&file), &[]).unwrap().write_all(b"half").unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_file_is_written_in_whole_blocks_until_its_end() {
        let (_folder, file) = folder_with_file();
        let (mut output, mut all) = (Output::open(Some(&file), &[]).unwrap(), Vec::new());
        for (byte, size) in (0..).zip([5, BLOCK - 5, 0, 2 * BLOCK + 1, BLOCK / 2, 3 * BLOCK]) {
            all.resize(all.len() + size, byte);
            output.write_all(&all[all.len() - size..]).unwrap();
            let Sink::Beside { draft, .. } = &output.0 else { panic!("there is no draft") };
            assert_eq!(draft.metadata().unwrap().len() % BLOCK as u64, 0);
        }
        output.commit().unwrap();
        assert!(fs::read(&file).unwrap() == all);
    }

    #[test]
    fn a_large_file_is_replaced_at_once_though_it_is_freed_later() {
        let (folder, file) = folder_with_file();
        fs::write(&file, vec![0; 2 * LARGE as usize]).unwrap();
        let mut output = Output::open(Some(&file), &[]).unwrap();
        output.write_all(b"new").unwrap();
        output.commit_without_waiting().unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_source_is_kept_under_any_of_its_names() {
        let (folder, file) = folder_with_file();
        let (soft, hard) = (folder.path().join("soft"), folder.path().join("hard"));
        symlink("file", &soft).unwrap();
        fs::hard_link(&file, &hard).unwrap();
        for name in [&file, &soft, &hard] {
            assert!(write(name, std::slice::from_ref(&file)).is_err());
        }
        assert_eq!(fs::read_to_string(&file).unwrap(), "old");
    }

    #[test]
    fn every_name_of_a_file_gets_the_result() {
        let (folder, file) = folder_with_file();
        let other = folder.path().join("other");
        fs::write(&file, "old and longer").unwrap();
        fs::hard_link(&file, &other).unwrap();
        write(&file, &[]).unwrap();
        assert_eq!(fs::read_to_string(other).unwrap(), "new");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn a_file_keeps_its_owner_and_permissions() {
        let (_folder, file) = folder_with_file();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        // Only root may give a file away.
        let _ = chown(&file, Some(65534), Some(65534));
        let status = || file.metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
        let before = status();
        write(&file, &[]).unwrap();
        assert_eq!(status(), before);
    }

    #[test]
    fn links_are_written_through_even_to_a_new_file() {
        let (folder, _) = folder_with_file();
        let path = |name| folder.path().join(name);
        for (link, target) in [("first", "second"), ("second", "missing"), ("ring", "ring")] {
            symlink(target, path(link)).unwrap();
        }
        write(&path("first"), &[]).unwrap();
        assert_eq!(fs::read_to_string(path("missing")).unwrap(), "new");
        assert!(path("second").is_symlink());
        assert!(write(&path("ring"), &[]).is_err());
    }

    #[test]
    fn a_file_that_is_named_by_its_descriptor_is_appended_to() {
        let (folder, file) = folder_with_file();
        let held = OpenOptions::new().append(true).open(&file).unwrap();
        let link = folder.path().join("link");
        symlink(format!("/dev/fd/{}", held.as_raw_fd()), &link).unwrap();
        write(&link, &[]).unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "oldnew");
    }
}

package prune

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"think-mcp/think/internal/disk"
	"think-mcp/think/internal/store"
)

// workingCopyPrefix and a number are the name of a day's next version while a prune makes it.
const workingCopyPrefix = ".prune.tmp"

// A workingCopy is the next version of a file that is being pruned. It is made only
// once it has something to hold, so that erasing a whole file needs no room on disk.
type workingCopy struct {
	of   store.DayFile
	path string // of the original
	sync func(*os.File) error

	file *os.File // nil while it is empty
}

// add copies parts of the original.
func (c *workingCopy) add(parts ...store.Span) error {
	var sections []io.Reader
	for _, part := range parts {
		if part.Length() > 0 {
			sections = append(sections, io.NewSectionReader(c.of, part.Start, part.Length()))
		}
	}
	if len(sections) == 0 {
		return nil
	}
	if err := c.create(); err != nil {
		return err
	}
	// The wrapper hides the file's ReadFrom, which would write each part by itself.
	out := bufio.NewWriterSize(struct{ io.Writer }{c.file}, 128<<10)
	if _, err := out.ReadFrom(io.MultiReader(sections...)); err != nil {
		return err
	}
	return out.Flush()
}

// flush waits until the copy is on disk.
func (c *workingCopy) flush() error {
	if c.file == nil {
		return nil
	}
	return c.sync(c.file)
}

// flushInPlace is flush for a copy that has replaced the original.
func (c *workingCopy) flushInPlace() error {
	file, err := disk.OpenFile(c.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	return c.sync(file)
}

func (c *workingCopy) create() error {
	if c.file != nil {
		return nil
	}
	file, err := os.CreateTemp(filepath.Dir(c.path), workingCopyPrefix)
	if err != nil {
		return err
	}
	c.file = file
	disk.CopyOwner(file.Name(), c.path)
	// A log collector may have been let in. If this fails, the file stays private.
	_ = file.Chmod(c.of.Info.Mode().Perm())
	return nil
}

// replaceOriginal puts the copy in the original's place, in one step. If the copy is
// empty it deletes the original, or empties it if a link would be left broken.
func (c *workingCopy) replaceOriginal(isLinkedTo bool) error {
	if c.file != nil {
		// Windows cannot rename an open file.
		if err := c.file.Close(); err != nil {
			return err
		}
	}
	return disk.RetryWhileInUse(inUsePatience, func() error {
		switch {
		case c.file != nil:
			return os.Rename(c.file.Name(), c.path)
		case isLinkedTo:
			return os.Truncate(c.path, 0)
		default:
			return os.Remove(c.path)
		}
	})
}

// discard deletes the copy, unless it has replaced the original.
func (c *workingCopy) discard() {
	if c.file != nil {
		c.file.Close()
		os.Remove(c.file.Name())
	}
}

// removeWorkingCopies deletes the copies that killed prunes have left in dir.
func removeWorkingCopies(dir string) error {
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, file := range files {
		if !isWorkingCopy(file.Name()) {
			continue
		}
		err := os.Remove(filepath.Join(dir, file.Name()))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func isWorkingCopy(name string) bool {
	number, ok := strings.CutPrefix(name, workingCopyPrefix)
	return ok && number != "" && strings.Trim(number, "0123456789") == ""
}

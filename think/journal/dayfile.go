package journal

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"sync"

	"think-mcp/think"
)

// blockSize is how much of a file is read at once. A block owns the lines that
// begin in it, so blocks can be read in any order, and side by side.
const blockSize = 128 << 10

var blockBuffers = sync.Pool{New: func() any { return new([blockSize + 8<<10]byte) }}

// A dayFile is one file of the log, as far as it went when it was opened.
type dayFile struct {
	*os.File
	day    string
	size   int64
	newest bool // so its last line may still be being written
}

func openDay(dir, day string, newest bool) (dayFile, error) {
	f, err := os.Open(dayPath(dir, day))
	if err != nil {
		return dayFile{}, err
	}
	info, err := f.Stat()
	if err != nil {
		return dayFile{}, errors.Join(err, f.Close())
	}
	return dayFile{File: f, day: day, size: info.Size(), newest: newest}, nil
}

// A line is a line of a day file that is not blank.
type line struct {
	start, end int64
	text       []byte // without a BOM or space around it; nil if over maxLine
	unfinished bool   // a writer may be in the middle of it
}

// eachLine visits the lines that begin in [from, to). A line's text is valid
// only during its visit.
func (f dayFile) eachLine(from, to int64, visit func(line)) error {
	buffer := blockBuffers.Get().(*[blockSize + 8<<10]byte)
	defer blockBuffers.Put(buffer)

	for to = min(to, f.size); from < to; from += blockSize {
		data, offset, err := f.readBlock(buffer[:0], from, min(from+blockSize, to))
		if err != nil {
			return err
		}
		for raw := range bytes.Lines(data) {
			l := line{start: offset, end: offset + int64(len(raw))}
			offset = l.end
			if len(raw) <= maxLine {
				l.unfinished = f.newest && raw[len(raw)-1] != '\n'
				if l.text = bytes.TrimSpace(bytes.TrimPrefix(raw, []byte("\ufeff"))); len(l.text) == 0 {
					continue
				}
			}
			visit(l)
		}
	}
	return nil
}

// readBlock returns the lines that begin in [from, to), and where they start.
// It gives up on the last of them once that is longer than maxLine.
func (f dayFile) readBlock(buffer []byte, from, to int64) (data []byte, start int64, err error) {
	start = max(from-1, 0) // the byte before tells whether a line begins at from
	if data, err = f.readMore(buffer, start, to-start); err != nil {
		return nil, 0, err
	}
	if from > 0 {
		_, rest, _ := bytes.Cut(data, []byte{'\n'})
		start, data = start+int64(len(data)-len(rest)), rest
	}
	for step := int64(4 << 10); len(data) > 0 && data[len(data)-1] != '\n' && len(data) <= maxLine+blockSize; step *= 2 {
		had := len(data)
		if data, err = f.readMore(data, start+int64(had), min(step, 1<<20)); err != nil || len(data) == had {
			break
		}
		if i := bytes.IndexByte(data[had:], '\n'); i >= 0 {
			data = data[:had+i+1]
		}
	}
	return data, start, err
}

// readMore appends to data up to n bytes from offset.
func (f dayFile) readMore(data []byte, offset, n int64) ([]byte, error) {
	want := int(min(n, f.size-offset))
	data = slices.Grow(data, want)
	got, err := f.ReadAt(data[len(data):len(data)+want], offset)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return data[:len(data)+got], err
}

// Skipped counts the lines that a reader could not read in full.
type Skipped struct {
	Damaged int // torn, or not a record
	Newer   int // in a later format; shown if they have a time and a text
}

// read decodes a line, and counts it if something is amiss.
func (s *Skipped) read(l line) (think.Thought, bool) {
	t, version, ok := unmarshal(l.text)
	switch {
	case version > formatVersion:
		s.Newer++
	case !ok && !l.unfinished:
		s.Damaged++
	}
	return t, ok
}

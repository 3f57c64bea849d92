package store

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
	"sync"

	"think-mcp/think/internal/disk"
)

const (
	// blockSize is how much of a file is read at once. A line belongs to the block
	// that it begins in, so blocks can be read in any order, and side by side.
	blockSize = 128 << 10

	// overhang is how far past its end a block first looks for the rest of its last line.
	overhang = 4 << 10
)

type blockBuffer [blockSize + 2*overhang]byte

var blockBuffers = sync.Pool{New: func() any { return new(blockBuffer) }}

// A DayFile is one file of the log, as far as it went when it was opened.
type DayFile struct {
	disk.File
	Info    fs.FileInfo
	size    int64
	day     string
	growing bool // it is the newest, so its last line may still be being written
}

func openDay(dir, day string, growing bool) (DayFile, error) {
	file, err := OpenFile(DayPath(dir, day))
	file.day = day
	file.growing = growing
	return file, err
}

// OpenFile opens a day's file by its path.
func OpenFile(path string) (DayFile, error) {
	file, err := disk.Open(path)
	if err != nil {
		return DayFile{}, err
	}
	info, err := file.Stat()
	if err != nil {
		return DayFile{}, errors.Join(err, file.Close())
	}
	return DayFile{File: file, Info: info, size: info.Size()}, nil
}

// A Span is the bytes of a file from Start up to End.
type Span struct {
	Start, End int64
}

// Length returns the number of bytes.
func (s Span) Length() int64 { return s.End - s.Start }

func (s Span) contains(offset int64) bool { return s.Start <= offset && offset < s.End }

// Whole returns all of the file.
func (f DayFile) Whole() Span { return Span{0, f.size} }

// EachLine visits the lines that begin in part of the file. A line's text is valid
// only during its visit.
func (f DayFile) EachLine(part Span, visit func(Line)) error {
	buffer := blockBuffers.Get().(*blockBuffer)
	defer blockBuffers.Put(buffer)

	end := min(part.End, f.size)
	for start := part.Start; start < end; start += blockSize {
		block := Span{start, min(start+blockSize, end)}
		data, offset, err := f.readBlock(buffer[:0], block)
		if err != nil {
			return err
		}
		splitLines(data, offset, visit)
	}
	return nil
}

// readBlock returns the lines that begin in a block, and the offset of the first.
func (f DayFile) readBlock(buffer []byte, block Span) (data []byte, offset int64, err error) {
	// The byte before the block tells whether a line begins right at its start.
	offset = max(block.Start-1, 0)
	data, err = f.readMore(buffer, Span{offset, block.End})
	if err != nil {
		return nil, 0, err
	}
	if block.Start > 0 {
		_, ownLines, _ := bytes.Cut(data, []byte{'\n'})
		offset += int64(len(data) - len(ownLines))
		data = ownLines
	}
	data, err = f.finishLastLine(data, offset)
	return data, offset, err
}

// finishLastLine reads on from data, which begins at offset, to the end of a line.
// It gives up on a line that is longer than maxLine.
func (f DayFile) finishLastLine(data []byte, offset int64) ([]byte, error) {
	if len(data) == 0 || data[len(data)-1] == '\n' {
		return data, nil
	}
	step := int64(overhang)
	for len(data) <= maxLine+blockSize {
		known := len(data)
		next := offset + int64(known)
		var err error
		data, err = f.readMore(data, Span{next, next + step})
		if err != nil || len(data) == known {
			return data, err
		}
		if newline := bytes.IndexByte(data[known:], '\n'); newline >= 0 {
			return data[:known+newline+1], nil
		}
		step = min(2*step, 1<<20)
	}
	return data, nil
}

// readMore appends part of the file to data, or as much of it as there is.
func (f DayFile) readMore(data []byte, part Span) ([]byte, error) {
	part.End = min(part.End, f.size)
	size := int(part.Length())
	data = slices.Grow(data, size)
	n, err := f.ReadAt(data[len(data):len(data)+size], part.Start)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return data[:len(data)+n], err
}

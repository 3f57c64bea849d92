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

// A dayFile is one file of the log, as far as it went when it was opened.
type dayFile struct {
	disk.File
	info    fs.FileInfo
	size    int64
	day     string
	growing bool // it is the newest, so its last line may still be being written
}

func openDay(dir, day string, growing bool) (dayFile, error) {
	file, err := openFile(dayPath(dir, day))
	file.day = day
	file.growing = growing
	return file, err
}

func openFile(path string) (dayFile, error) {
	file, err := disk.Open(path)
	if err != nil {
		return dayFile{}, err
	}
	info, err := file.Stat()
	if err != nil {
		return dayFile{}, errors.Join(err, file.Close())
	}
	return dayFile{File: file, info: info, size: info.Size()}, nil
}

// A span is the bytes of a file from start up to end.
type span struct {
	start, end int64
}

func (s span) length() int64 { return s.end - s.start }

func (s span) contains(offset int64) bool { return s.start <= offset && offset < s.end }

func (f dayFile) whole() span { return span{0, f.size} }

// eachLine visits the lines that begin in part of the file. A line's text is valid
// only during its visit.
func (f dayFile) eachLine(part span, visit func(line)) error {
	buffer := blockBuffers.Get().(*blockBuffer)
	defer blockBuffers.Put(buffer)

	end := min(part.end, f.size)
	for start := part.start; start < end; start += blockSize {
		block := span{start, min(start+blockSize, end)}
		data, offset, err := f.readBlock(buffer[:0], block)
		if err != nil {
			return err
		}
		splitLines(data, offset, visit)
	}
	return nil
}

// readBlock returns the lines that begin in a block, and the offset of the first.
func (f dayFile) readBlock(buffer []byte, block span) (data []byte, offset int64, err error) {
	// The byte before the block tells whether a line begins right at its start.
	offset = max(block.start-1, 0)
	data, err = f.readMore(buffer, span{offset, block.end})
	if err != nil {
		return nil, 0, err
	}
	if block.start > 0 {
		_, ownLines, _ := bytes.Cut(data, []byte{'\n'})
		offset += int64(len(data) - len(ownLines))
		data = ownLines
	}
	data, err = f.finishLastLine(data, offset)
	return data, offset, err
}

// finishLastLine reads on from data, which begins at offset, to the end of a line.
// It gives up on a line that is longer than maxLine.
func (f dayFile) finishLastLine(data []byte, offset int64) ([]byte, error) {
	if len(data) == 0 || data[len(data)-1] == '\n' {
		return data, nil
	}
	step := int64(overhang)
	for len(data) <= maxLine+blockSize {
		known := len(data)
		next := offset + int64(known)
		var err error
		data, err = f.readMore(data, span{next, next + step})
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
func (f dayFile) readMore(data []byte, part span) ([]byte, error) {
	part.end = min(part.end, f.size)
	size := int(part.length())
	data = slices.Grow(data, size)
	n, err := f.ReadAt(data[len(data):len(data)+size], part.start)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return data[:len(data)+n], err
}

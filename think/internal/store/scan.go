package store

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"think-mcp/think/internal/disk"
)

// maxBlocksAhead is how many blocks are decoded while the visitor is still busy
// with an earlier one.
const maxBlocksAhead = 16

type direction int

const (
	forward direction = iota
	backward
)

// A scan is one pass over the log, or over a part of it.
type scan struct {
	course
	ctx     context.Context
	dir     string
	match   *Matcher
	visit   func(Entry) error
	skipped Skipped // what could not be read so far
}

// A course is how a scan goes through the log.
type course struct {
	place     Place // it goes on from here, which moves with each visit
	direction direction
	withLines bool // see [Reader.Lines]
}

// allDays visits the matching thoughts beyond s.place.
func (s *scan) allDays() error {
	days, err := listDays(s.dir)
	if len(days) == 0 {
		return err
	}
	newest := days[len(days)-1]
	if s.direction == backward {
		slices.Reverse(days)
	}
	for _, day := range days {
		if s.isPast(day) || !s.match.filter.mayMatchOn(day) {
			continue
		}
		if err := s.oneDay(day, day == newest); err != nil {
			return err
		}
	}
	return nil
}

// isPast reports whether a day lies behind the scan's place.
func (s *scan) isPast(day string) bool {
	if s.place == (Place{}) {
		return false
	}
	if s.direction == forward {
		return day < s.place.day
	}
	return day > s.place.day
}

// oneDay visits the matching thoughts of one day that are beyond s.place.
func (s *scan) oneDay(day string, growing bool) error {
	for {
		file, err := openDay(s.dir, day, growing)
		if err == nil {
			err = s.oneFile(file)
			file.Close()
		}
		// On Windows, a prune ends the reading of the old file. The scan then goes
		// on from its place in the new one.
		if !errors.Is(err, disk.ErrReplaced) {
			return ignoreMissing(err)
		}
	}
}

// oneFile decodes the file's blocks on all cores, and visits their thoughts in order.
func (s *scan) oneFile(file DayFile) error {
	wanted, err := s.partBeyondPlace(file)
	if err != nil {
		return err
	}
	if wanted.Length() == 0 {
		return nil
	}
	afterNewline, err := endsWithNewline(file, wanted.Start)
	if err != nil {
		return err
	}
	rest := wanted
	if !afterNewline {
		rest.Start = 0 // a line that begins after zeros is found only from the line before it
	}

	var decoding []chan decodedBlock
	defer func() { // the file must stay open until nothing reads it
		for _, result := range decoding {
			<-result
		}
	}()
	ahead := maxBlocksAhead
	if s.direction == backward {
		ahead = 1 // at first, since most scans that go backward stop soon
	}
	for rest.Length() > 0 || len(decoding) > 0 {
		for rest.Length() > 0 && len(decoding) < ahead {
			var block Span
			block, rest = s.cutBlock(rest)
			result := make(chan decodedBlock, 1)
			go func() { result <- s.decode(file, block, wanted) }()
			decoding = append(decoding, result)
		}
		next := <-decoding[0]
		decoding = decoding[1:]
		if err := s.visitBlock(next); err != nil {
			return err
		}
		ahead = min(2*ahead, maxBlocksAhead)
	}
	return nil
}

func (s *scan) partBeyondPlace(file DayFile) (Span, error) {
	if s.place.day != file.day {
		return file.Whole(), nil
	}
	at, err := file.locate(s.place)
	if s.direction == forward {
		return Span{at.End, file.size}, err
	}
	return Span{0, at.Start}, err
}

// cutBlock splits off the block that the scan comes to first.
func (s *scan) cutBlock(part Span) (block, rest Span) {
	size := min(part.Length(), blockSize)
	if s.direction == forward {
		return Span{part.Start, part.Start + size}, Span{part.Start + size, part.End}
	}
	return Span{part.End - size, part.End}, Span{part.Start, part.End - size}
}

func (s *scan) visitBlock(block decodedBlock) error {
	if err := cmp.Or(block.err, s.ctx.Err()); err != nil {
		return err
	}
	s.skipped.add(block.skipped)
	if s.direction == backward {
		slices.Reverse(block.matches)
	}
	for _, e := range block.matches {
		if e.IsThought() {
			s.place = e.Place
		}
		if err := s.visit(e); err != nil {
			return err
		}
	}
	return nil
}

// A decodedBlock is what was found in one block of a file.
type decodedBlock struct {
	matches []Entry
	skipped Skipped
	err     error
}

// decode reads the lines of a block that begin in the wanted part of the file.
func (s *scan) decode(file DayFile, block, wanted Span) decodedBlock {
	var found decodedBlock
	found.err = file.EachLine(block, func(l Line) {
		if !wanted.contains(l.Start) || s.match.rulesOut(l.Text) {
			return
		}
		e := unmarshal(l.Text)
		beingWritten := file.growing && !l.Ended
		if e.IsNewer() {
			found.skipped.Newer++
		} else if !e.IsThought() && !beingWritten {
			found.skipped.Damaged++
		}

		isWanted := s.withLines
		if e.IsThought() {
			isWanted = s.match.Match(e.Thought)
		}
		if !isWanted {
			return
		}
		e.Place = Place{day: file.day, offset: l.Start, key: KeyOf(e.Thought)}
		if s.withLines {
			e.Line = string(l.Text)
		}
		found.matches = append(found.matches, e)
	})
	return found
}

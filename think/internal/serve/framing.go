package serve

import (
	"bufio"
	"bytes"
	"errors"
	"regexp"

	"github.com/goccy/go-json"
	"github.com/goccy/go-json/jsontext"
)

// A frame is one line of input, without a BOM or the space around it.
type frame struct {
	text     []byte
	tooLarge bool            // then there is no text
	id       json.RawMessage // of a request that was too large, if it could be found
}

// readFrame reads a line. Its text is valid until the next read. At the end of
// the input it returns the last line, even an empty one, with io.EOF.
func readFrame(in *bufio.Reader) (frame, error) {
	const keep = MaxMessage + len("\ufeff\r\n")
	line, err := in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		line = bytes.Clone(line)
		var part, end []byte
		for errors.Is(err, bufio.ErrBufferFull) {
			part, err = in.ReadSlice('\n')
			if end == nil && len(line)+len(part) <= keep {
				line = append(line, part...)
				continue
			}
			if end == nil {
				end = bytes.Clone(lastBytes(line))
			}
			end = lastBytes(append(end, lastBytes(part)...))
		}
		if end != nil {
			return frame{tooLarge: true, id: requestID(line, end)}, err
		}
	}
	if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); len(line) > MaxMessage {
		return frame{tooLarge: true, id: requestID(line, lastBytes(line))}, err
	}
	return frame{text: line}, err
}

func lastBytes(b []byte) []byte { return b[max(len(b)-256, 0):] }

// requestID finds a request's id in the start or the end of its text, so that a
// client whose message is refused is not left waiting. SDKs put it in either.
func requestID(start, end []byte) json.RawMessage {
	const id = `(-?(?:0|[1-9]\d*)|"[ !#-\[\]-~]*")`
	if from, to, ok := findMember(start[:min(len(start), 1<<10)], "/id"); ok {
		return bytes.Clone(regexp.MustCompile(`^` + id + `$`).Find(start[from:to]))
	}
	if match := regexp.MustCompile(`,\s*"id"\s*:\s*` + id + `\s*}\s*$`).FindSubmatch(end); match != nil {
		return bytes.Clone(match[1])
	}
	return nil
}

// findMember returns where in message the value of an object's member is.
func findMember(message []byte, at jsontext.Pointer) (from, to int, ok bool) {
	d := jsontext.NewDecoder(bytes.NewBuffer(message))
	for name := at.LastToken(); ; {
		token, err := d.ReadToken()
		if err != nil || d.StackDepth() == 0 {
			return 0, 0, false
		}
		if token.Kind() == '"' && d.StackDepth() <= 2 && token.String() == name && d.StackPointer() == at {
			value, err := d.ReadValue()
			to = int(d.InputOffset())
			return to - len(value), to, err == nil && to < len(message)
		}
	}
}

// liftArguments takes a call's arguments out of a message and decodes them.
// mcp-go would scan them several times over, which is most of the cost of a long
// thought. If anything is unusual, the message comes back whole, with nil.
func liftArguments(message []byte) (rest []byte, arguments map[string]any) {
	from, to, ok := findMember(message, "/params/arguments")
	if !ok || json.Unmarshal(message[from:to], &arguments) != nil || arguments == nil {
		return message, nil
	}
	rest = make([]byte, 0, len(message)-(to-from)+len("null"))
	return append(append(append(rest, message[:from]...), "null"...), message[to:]...), arguments
}

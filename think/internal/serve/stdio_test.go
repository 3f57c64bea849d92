package serve

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"strings"
	"testing"

	"think-mcp/think"
)

const call = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"think","arguments":{"thoughts":"x"}}}`

func recordTo(thoughts *[]think.Thought) Server {
	return Server{Stderr: io.Discard, Recorder: think.RecorderFunc(func(_ context.Context, t think.Thought) error {
		if t.Text == "panic" {
			panic("on purpose")
		}
		*thoughts = append(*thoughts, think.Thought{Text: t.Text, Visibility: t.Visibility, CallID: t.CallID})
		return nil
	})}
}

func converse(t *testing.T, input string) (output string, thoughts []think.Thought) {
	t.Helper()
	var out bytes.Buffer
	if err := recordTo(&thoughts).Stdio(t.Context(), strings.NewReader(input), &out, Surroundings{}); err != nil {
		t.Fatal(err)
	}
	return out.String(), thoughts
}

func addSeeds(f *testing.F) {
	for _, seed := range []string{
		call, "\ufeff" + call + "\r\n\n \n", call[:70], call + call, "[" + call + ",1,[]]", "[]", "[", "null", "\x00",
		`{"jsonrpc":"2.0","id":{},"method":"ping"}`,
		`{"params":{"_meta":{"arguments":{"thoughts":"no"},"callId":"c"},"\u0061rguments" : {"thoughts":"\ud800` + "\xff" + `"},"name":"think"},"method":"tools/call","jsonrpc":"2.0","id":"a"}`,
		strings.Replace(call, `"name"`, `"arguments":{"thoughts":"twice"},"name"`, 1),
		strings.Replace(call, `"x"`, `"x","thoughts":"y","n":1e999`, 1),
		strings.Replace(call, `"x"`, `["a","b"],"visibility":"aloud"`, 1),
		strings.Replace(call, "arguments", "Arguments", 1),
	} {
		f.Add(seed)
	}
}

// Whatever comes in, only lines of JSON go out, and the next call is served.
func FuzzFraming(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, input string) {
		output, thoughts := converse(t, input+"\n"+strings.Replace(call, `"x"`, `"last"`, 1))
		for line := range strings.Lines(output) {
			if !json.Valid([]byte(line)) || !strings.Contains(line, `"jsonrpc":"2.0"`) {
				t.Errorf("sent %q", line)
			}
		}
		if !strings.HasSuffix(output, `"text":"OK"}]}}`+"\n") || thoughts[len(thoughts)-1].Text != "last" {
			t.Errorf("the last call was not served: %q", output)
		}
	})
}

// Lifting the arguments out is only a shortcut: mcp-go, given the whole message, does the same.
func FuzzLiftArguments(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, message string) {
		var thoughts [2][]think.Thought
		var answers [2][]byte
		for i := range 2 {
			c := &connection{}
			c.core, _ = recordTo(&thoughts[i]).start(c)
			c.core.Use(c.restoreArguments)
			if i == 0 {
				answers[i] = c.answer(t.Context(), []byte(message))
			} else if response := c.core.HandleMessage(t.Context(), []byte(message)); response != nil {
				answers[i] = encode(response)
			}
		}
		if !bytes.Equal(answers[0], answers[1]) || !bytes.Equal(encode(thoughts[0]), encode(thoughts[1])) {
			t.Errorf("lifted: %s %+v\nwhole:  %s %+v", answers[0], thoughts[0], answers[1], thoughts[1])
		}
	})
}

func TestArgumentsAreLifted(t *testing.T) {
	rest, arguments := liftArguments([]byte(call))
	if want := strings.Replace(call, `{"thoughts":"x"}`, "null", 1); string(rest) != want || arguments["thoughts"] != "x" {
		t.Errorf("got %s and %v", rest, arguments)
	}
}

func TestPanicFailsOneCall(t *testing.T) {
	output, thoughts := converse(t, strings.Replace(call, `"x"`, `"panic"`, 1)+"\n"+call)
	if !strings.HasPrefix(output, `{"jsonrpc":"2.0","id":1,"error":{"code":-32603`) || len(thoughts) != 1 {
		t.Errorf("sent %s and recorded %v", output, thoughts)
	}
}

func TestSizeLimitAndTheRefusedRequestsID(t *testing.T) {
	sized := func(size int, start, end string) string {
		return start + strings.Repeat("x", size-len(start)-len(end)) + end
	}
	for _, c := range []struct {
		line     string
		tooLarge bool
		id       string
	}{
		{"\ufeff" + sized(MaxMessage, `{"id":1,"a":"`, `"}`) + "\r", false, ""},
		{sized(MaxMessage+1, `{"id":1,"a":"`, `"}`), true, "1"},
		{sized(2*MaxMessage, `{"params":{"id":5},"id":"a-1","a":"`, `"}`), true, `"a-1"`},
		{sized(2*MaxMessage+3, `{"params":{"a":"`, `"},"jsonrpc":"2.0","id":42}`), true, "42"},
		{sized(2*MaxMessage, `{"params":{"a":"`, `","id":5}}`), true, ""},
		{sized(2*MaxMessage, `{"id":[1],"a":"`, `"}`), true, ""},
	} {
		in := bufio.NewReader(strings.NewReader(c.line + "\nnext"))
		if f, _ := readFrame(in); f.tooLarge != c.tooLarge || string(f.id) != c.id {
			t.Errorf("%.30s: too large is %t, id %q", c.line, f.tooLarge, f.id)
		}
		if f, _ := readFrame(in); string(f.text) != "next" {
			t.Errorf("%.30s: then read %.30q", c.line, f.text)
		}
	}
}

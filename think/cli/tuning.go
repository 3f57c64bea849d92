package cli

import (
	"context"
	"runtime"
	"runtime/debug"
	"sync"

	"think-mcp/think"
)

// collectLessOften suits work that makes much garbage and keeps little, on which
// the default would start a collection every few milliseconds.
func collectLessOften() {
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(40 << 20) // with the program's own pages, under 64 MB
}

// travelLight suits a stdio server, which runs for days beside each client,
// handles one call at a time and keeps next to nothing. The heap is held small
// only from r's first thought on, or start-up would include a collection.
func travelLight(r think.Recorder) think.Recorder {
	runtime.GOMAXPROCS(1) // waking a second thread only delays a call
	shrinkHeap := sync.OnceFunc(func() { debug.SetGCPercent(60) })
	return think.RecorderFunc(func(ctx context.Context, t think.Thought) error {
		shrinkHeap()
		return r.Record(ctx, t)
	})
}

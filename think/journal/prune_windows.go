package journal

import "time"

func adopt(_, _ string) {} // a new file takes its folder's permissions

// whenNotInUse tries for a while, since Windows will not replace a file that a
// reader has open. It gives up before the waiting writers do.
func whenNotInUse(replace func() error) error {
	for deadline := time.Now().Add(lockPatience / 2); ; time.Sleep(10 * time.Millisecond) {
		if err := replace(); ignoreMissing(err) == nil || time.Now().After(deadline) {
			return err
		}
	}
}

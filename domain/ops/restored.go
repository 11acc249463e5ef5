package ops

import "stet/domain/fault"

// checkBase refuses a base_version that may be of the history that a restore from a backup has dropped.
// Its number has been given out again, and a merge from there would undo what others have written since.
func (c *call) checkBase() error {
	version, pageID := c.shared.BaseVersion, c.shared.DocumentID
	// A browser's socket has told it of a restore, and the assistant keeps nothing outside the database.
	if version == 0 || c.caller.Session.ID != "" || c.run != nil {
		return nil
	}
	restored, err := c.workspace.RestoredAt(c.ctx)
	if err != nil || restored == 0 {
		return err
	}
	if reused, err := c.live.Straddles(c.ctx, pageID, version, restored); err != nil || !reused {
		return err
	}
	if read, err := c.workspace.HasReadSince(c.ctx, c.caller, pageID, restored); err != nil || read {
		return err
	}
	return fault.New(fault.StaleVersion, "the server was restored from a backup, so version %d may not be the one that you read; read the page again with format_for_llm, export_document or query", version)
}

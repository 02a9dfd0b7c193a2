/**
 * Reads a SharePoint site collection through its REST interface. Start at {@link dev.latchkey.sharepoint.SharePointConnector}.
 *
 * <p>Each pass surveys the sites and lists with their permissions, applies the change log to items and groups, and then lists
 * each list that is new, or that has changed in a way which the log does not spell out item by item.
 * Throttling may end a pass at any request, so each of these steps keeps its place in the checkpoint.
 */
@NullMarked
package dev.latchkey.sharepoint;

import org.jspecify.annotations.NullMarked;

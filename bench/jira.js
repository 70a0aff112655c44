import { Unavailable } from "./harness.js";

/**
 * FAULTCAST_JIRA names a folder with the 32 releases of Yatish et al. (2019): inst/extdata/jira in
 * github.com/awsm-research/Rnalytica.
 */
export function jiraFolder() {
  if (!process.env.FAULTCAST_JIRA) throw new Unavailable("FAULTCAST_JIRA for the real table");
  return process.env.FAULTCAST_JIRA;
}

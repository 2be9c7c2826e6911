import { serve } from "../../tools/serve.mjs";

export default async function host() {
  const { url, close } = await serve();
  process.env.PARTWISE_URL = url;
  return close;
}

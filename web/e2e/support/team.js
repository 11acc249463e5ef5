// A workspace in use, so that every view has something to show. All that its people wrote is Chinese,
// which makes any English on a Chinese screen the interface's own.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { emailOf, password } from "./server.js";

export const roles = { Ana: "admin", Mei: "editor", Kai: "commenter", Vic: "viewer" };
const names = { Ana: "安娜", Mei: "李梅", Kai: "王凯", Vic: "维克" };

const handbook = `# 故障响应

本页说明故障发生后第一小时该做什么。另见 [[发布清单]]。

## 最初的步骤

十五分钟内确认告警，并建立沟通频道。

指定一人负责。

抄送全体同事。

> [!warning]
> 先回滚，再查原因。

- [x] 确认告警
- [ ] 通报进展

| 级别 | 含义 | 通报间隔 |
| - | - | - |
| 一级 | 客户无法使用 | 一刻钟 |
| 二级 | 主要功能受损 | 两小时 |

\`\`\`go
func main() { panic("回滚") } // 注释
\`\`\`
`;

/** Signs in without the form. */
export async function enter(page, name) {
  await page.request.post("/login", { form: { email: emailOf(name), password }, maxRedirects: 0 });
  return page;
}

/** Posts a form as htmx does, and gives the reply. */
async function post(page, path, form = {}) {
  const reply = await page.request.post(path, { form, headers: { "HX-Request": "true" } });
  if (!reply.ok()) throw new Error(`${path}: ${await reply.text()}`);
  return reply.text();
}

/** Fills an empty server, by way of a browser that is left signed in as its admin. */
export async function furnish(stet, admin) {
  for (const [name, role] of Object.entries(roles)) {
    const flags = ["--email", emailOf(name), "--name", names[name], "--role", role, "--password-stdin"];
    await stet.command(["user", "add", ...flags], password);
  }
  await enter(admin, "Ana");
  await post(admin, "/settings/workspace", { name: "平台团队" });

  const id = await stet.create(handbook, "值班手册");
  const child = (await stet.op("create", { title: "发布清单", content: "见 [[值班手册]]。", parent_id: id }))
    .document_id;
  await stet.op("create", { title: "", content: "草稿" });
  await stet.op("delete_document", { document_id: await stet.create("过时的内容", "旧方案") });
  const blocks = await stet.blocks(id);
  const lead = blocks.find((block) => block.text === "指定一人负责。").id;
  await stet.op("update_block", { document_id: id, block_id: lead, priority: "critical", tags: ["值班"] });
  const suggestion = {
    operation: "suggest_edit",
    document_id: id,
    block_id: lead,
    quote: "指定",
    content: "推选",
    body: "@安娜 这样如何？",
  };
  await admin.request.post("/api/v1/ops", {
    data: suggestion,
    headers: { Authorization: `Bearer ${await stet.token("Kai")}` },
  });

  const propose = async (document_id, ...edits) =>
    stet.op(
      "markdown_edit",
      { document_id, edits: edits.map(([search, replace]) => ({ search, replace })) },
      "文档机器人",
    );
  const accepted = await propose(child, ["见", "发布前先读"]);
  await stet.api(`/shadows/${accepted.shadow_id}/accept`, {});
  await propose(id, ["十五分钟", "五分钟"], ["抄送全体同事。\n\n", ""], ["两小时", "半小时"]);
  await stet.op("replace_text", { document_id: id, find: "两小时", replace: "一小时" });
  await post(admin, "/chat", { page: child, text: "把「先读」替换为「务必阅读」", mode: "review" });

  await post(admin, "/settings/groups", { name: "运维组" });
  const secret = await stet.create("仅限管理层", "薪酬方案");
  await stet.op("set_access", { document_id: secret, emails: [emailOf("Mei")] });
  await stet.op("add_comment", { document_id: id, block_id: lead, quote: "一人", body: "@李梅 由谁来指定？" });
  await post(admin, `/d/${id}/favourite`, { on: "true" });
  await post(admin, `/d/${child}/template`, { on: "true" });
  const folder = join(stet.data, "旧资料");
  await mkdir(folder);
  await writeFile(join(folder, "会议纪要.md"), "见 [[附录]]。");
  await stet.import(folder);
  const share = (await post(admin, `/d/${child}/publish`)).match(/\/s\/[\w-]+/)[0];
  const invitation = (await post(admin, "/settings/invitations", { role: "editor" })).match(/\/join\/\w+/)[0];
  return {
    id,
    /** Addresses that no link leads to. */
    inside: [
      "/",
      `/d/${id}`,
      "/search?q=回滚",
      "/search?q=没有这个词",
      `/reviews/${accepted.shadow_id}`,
      `/d/${id}?view=side`,
      `/d/${id}/authors`,
    ],
    outside: ["/login", invitation, share],
  };
}

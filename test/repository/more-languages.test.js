import { describe, expect, test } from "vitest";
import { findUnits } from "../../src/repository/code/find-functions.js";
import { languageOf } from "../../src/repository/code/languages.js";

const unitsOf = async (ending, text) => (await findUnits(text, languageOf(`a.${ending}`))).units;
const namesOf = async (ending, text) => (await unitsOf(ending, text)).map(({ name }) => name);
const pathsOf = async (ending, text) =>
  Object.fromEntries((await unitsOf(ending, text)).map(({ name, complexity }) => [name, complexity]));

/**
 * One method in each language. Its decisions are the loop, the `if`, the `&&`, the `else if`, one arm that is no
 * catch-all and the handler: six. The `if` lies in the loop, two deep. It calls `ready`, `add`, `skip` and `log`.
 */
const SAME_METHOD = {
  java: `class Cart {
  int total(List items, int n) {
    for (var item : items) {
      if (n > 0 && ready(item)) { sum.add(item); } else if (n < 0) { skip(); }
    }
    try { skip(); } catch (Bad e) { log("if"); } // if
    return switch (n) { case 1 -> prices[0]; default -> 0; };
  }
}`,
  kt: `class Cart {
  fun total(items: List<Item>, n: Int = 1): Int {
    for (item in items) {
      if (n > 0 && ready (item)) { sum.add(item) } else if (n < 0) { skip() }
    }
    try { skip() } catch (e: Bad) { log("if") } // if
    return when (n) { 1 -> prices[0]; else -> 0 }
  }
}`,
  php: `<?php class Cart {
  function total(array $items, $n = 1) {
    foreach ($items as $item) {
      if ($n > 0 and ready ($item)) { $sum->add($item); } elseif ($n < 0) { self::skip(); }
    }
    try { skip(); } catch (Bad $e) { log("if"); } # if
    return match ($n) { 1 => $prices[0], default => 0 };
  }
}`,
  rb: `class Cart
  def total(items, n = 1)
    for item in items
      if n > 0 && ready(item) then sum.add item elsif n < 0 then skip() end
    end
    begin; skip(); rescue Bad; log "if"; end # if
    case n when 1 then prices[0] else 0 end
  end
end`,
  scala: `class Cart {
  def total(items: List[Item])(n: Int): Int = {
    for (item <- items) {
      if (n > 0 && ready (item)) { sum.add(item) } else if (n < 0) { skip() }
    }
    try { skip() } catch { case e => log("if") } // if
    n match { case 1 => price; case other => 0 }
  }
}`,
  swift: `class Cart {
  func total(of items: [Item], n: Int = 1) -> Int {
    for item in items {
      if n > 0, ready(item) { sum.add(item) } else if n < 0 { skip() }
    }
    do { try skip() } catch { log("if") } // if
    switch n { case 1: return prices[0]; default: return 0 }
  }
}`,
};

test.each(Object.keys(SAME_METHOD))("counts mean the same in .%s", async (ending) => {
  expect(await unitsOf(ending, SAME_METHOD[ending])).toMatchObject([
    { name: "Cart.total", startLine: 2, lines: 7, complexity: 7, nesting: 2, calls: 4, parameters: 2 },
  ]);
});

test.each([
  ["kt", "fun f(n: Any) = when (n) {\n  is Row if ready() -> 1\n  else -> 0\n}\n"],
  ["rb", "def f(n)\n  case n\n  in 1 if ready then 1\n  in _ then 0\n  end\nend\n"],
  ["scala", "def f(n: Int) = n match {\n  case 1 if ready() => 1\n  case _ => 0\n}\n"],
  ["swift", "func f(n: Int) {\n  switch n {\n  case 1 where ready(): go()\n  case _: break\n  }\n}\n"],
])("an arm and its guard are two decisions in .%s", async (ending, text) => {
  expect(await pathsOf(ending, text)).toEqual({ f: 3 });
});

describe("units", () => {
  test("Kotlin: initialisers, properties with code, and routes", async () => {
    const text = `class Cart(val n: Int) {
  private val lock = Mutex()
  init { require(n > 0) }
  val size get() = n ?: 0
  val rows by lazy { load() }
  abstract fun later()
  companion object {
    fun empty() = Cart(0)
  }
}
fun Application.routes() {
  routing {
    get("/cart") {
      call.respond(carts.find(call.id) ?: empty())
    }
    post("/pay") {
      call.respond(till.pay(call.id, call.amount))
    }
  }
}
`;
    const paths = await pathsOf("kt", text);
    expect(paths).toMatchObject({ "Cart.init": 1, "Cart.size": 2, "Cart.rows": 1, "Cart.empty": 1 });
    expect(paths).toMatchObject({ 'get("/cart")': 2, 'post("/pay")': 1 });
    expect(Object.keys(paths).join()).not.toMatch(/lock|later|top level/);
  });

  test("PHP: routes, hooks and a page's own logic", async () => {
    const text = `<?php
require_once 'a.php';
Route::get('/cart', function () { return view('cart'); })->name('cart');
class Cart { public int $size { get => count($this->rows); } }
?>
<?php if ($user): ?>
<p>Hello</p>
<?php endif; ?>
`;
    expect(await pathsOf("php", text)).toEqual({
      'Route::get("/cart")': 1,
      "Cart.size.get": 1,
      "(top level)": 2,
    });
  });

  test("Ruby: blocks, methods inside blocks and a model's rules", async () => {
    const text = `require "sinatra"
get "/cart" do
  halt 401 unless user
end
class Cart
  include Priced
  validates :name, presence: true
  scope :paid, -> { where(paid: true) }
  class_methods do
    def empty = new
  end
  private def total = 0
end
`;
    const units = await unitsOf("rb", text);
    expect(units.map(({ name, startLine }) => [name, startLine])).toEqual([
      ['get("/cart")', 2],
      ["(top level)", 7],
      ["Cart.scope(:paid)", 8],
      ["Cart.empty", 10],
      ["Cart.total", 12],
    ]);
  });

  test("Scala: routes, values with code, and indented syntax", async () => {
    const text = `class Shop extends Servlet {
  val log = getLogger("shop")
  get("/cart") { show() }
  lazy val total = for (row <- rows) yield row.price
  def later: Int
}
object Till:
  def open(n: Int) =
    if n > 0 then n else 0
`;
    expect(await pathsOf("scala", text)).toEqual({ 'Shop.get("/cart")': 1, "Shop.total": 2, "Till.open": 2 });
  });

  test("Swift: views, observers and routes, but no previews", async () => {
    const text = `struct CartView: View {
  @State var n = 0 { didSet { save() } }
  var body: some View { Text(n > 0 ? "Pay" : "Shop") }
  init?(n: Int) { guard n > 0 else { return nil } }
}
protocol Till { func open() }
app.get("cart") { request in show(request) }
#Preview { CartView() }
`;
    expect(await pathsOf("swift", text)).toEqual({
      "CartView.n": 1,
      "CartView.body": 2,
      "CartView.init": 2,
      'app.get("cart")': 1,
    });
  });
});

test.each([
  ["kt", 'val a = $$"${b}"'],
  ["kt", "val a = 1\n    set(a, 2)"],
  ["kt", "open = true"],
  ["scala", "go(\n      if (a) 1 else 2,\n    )"],
  ["scala", "inline(a)"],
  ["swift", 'let a = #"\\"#'],
  ["swift", "#if os(iOS)\n    go(#selector(tap))\n    #else\n    go()\n    #endif"],
  ...["kt", "php", "rb", "scala", "swift"].flatMap((ending) => [
    [ending, "go(((;"],
    [ending, ")) ]] ?!"],
  ]),
])("what the grammar of .%s trips over costs no other unit: %j", async (ending, statement) => {
  const method = (name, body) =>
    ({
      kt: `  fun ${name}() {\n    ${body}\n  }\n`,
      php: `  function ${name}() {\n    ${body};\n  }\n`,
      rb: `  def ${name}\n    ${body}\n  end\n`,
      scala: `  def ${name}() = {\n    ${body}\n  }\n`,
      swift: `  func ${name}() {\n    ${body}\n  }\n`,
    })[ending];
  const methods = method("first", "go()") + method("odd", statement) + method("last", "go()");
  const text = ending === "rb" ? `class A\n${methods}end\n` : `class A {\n${methods}}\n`;
  expect(await namesOf(ending, ending === "php" ? `<?php\n${text}` : text)).toEqual([
    "A.first",
    "A.odd",
    "A.last",
  ]);
});

import { useState } from "react";

export function App() {
  const [route, setRoute] = useState(location.pathname);
  const go = (event) => {
    event.preventDefault();
    history.pushState(null, "", event.currentTarget.href);
    setRoute(location.pathname);
  };
  return (
    <>
      <nav aria-label="Main">
        <a href="/" onClick={go}>
          Shop
        </a>
        <a href="/account" onClick={go}>
          Account
        </a>
      </nav>
      {route === "/account" ? <Account /> : <Shop />}
    </>
  );
}

function Shop() {
  const [count, setCount] = useState(0);
  return (
    <main>
      <h1>Teapots</h1>
      <p className="lead">Free delivery on every order.</p>
      <button type="button" id="add" onClick={() => setCount(count + 1)}>
        Add to cart
      </button>
      <output>{count} in the cart</output>
    </main>
  );
}

function Account() {
  return (
    <main>
      <h1>Your account</h1>
      <label>
        Password <input name="password" type="password" />
      </label>
    </main>
  );
}

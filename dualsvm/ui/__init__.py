"""The Streamlit side: the menu of pages, the live component and the server's additions."""
